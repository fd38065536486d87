import { isObject, unwrap } from '../../json/values.js';
import type { Json } from '../../model/json.js';

const PYTHON_TOKEN = /'((?:[^'\\]|\\.)*)'|"(?:[^"\\]|\\.)*"|\b(True|False|None)\b/g;
const PYTHON_WORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };

/** The Python SDKs save a dictionary as `str()` prints it. */
function fromPython(text: string): Json {
  const json = text.replace(PYTHON_TOKEN, (token, quoted?: string, word?: string) => {
    if (word) return PYTHON_WORDS[word]!;
    if (quoted === undefined) return token;
    return `"${quoted.replace(/\\.|"/g, (part) => (part === "\\'" ? "'" : part === '"' ? '\\"' : part))}"`;
  });
  const value = unwrap(json);
  return value === json ? text : value;
}

/** A saved result as a value. */
export function parsedResult(result: Json): Json {
  return typeof result === 'string' && result.startsWith("{'") ? fromPython(result) : unwrap(result);
}

/** What lies inside the envelope that ADK or an MCP server puts around a result, if this may be one. */
export function enclosedResult(result: Json): Json | undefined {
  if (!isObject(result)) return undefined;
  const [part] = Array.isArray(result.content) ? result.content : [];
  const sole = result.result !== undefined && Object.keys(result).length === 1 ? result.result : undefined;
  const inner = result.structuredContent ?? (isObject(part) ? part.text : sole);
  return inner === undefined ? undefined : parsedResult(inner);
}
