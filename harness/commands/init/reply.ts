import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { schemaValues } from '../../explore/schema-values.js';
import { isSuccessFlag } from '../../guess/outcome.js';
import { withValue } from '../../json/path.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Failure } from '../../model/run.js';
import type { Scan, ScannedTool } from '../../model/scan.js';
import { readText } from '../../system/files.js';
import { escapeRegExp } from '../../text/patterns.js';
import { wordsOf } from '../../text/words.js';

const AWAITED = /\b(?:const|let|var)\s+([\w$]+|\{[^{}]*\})\s*(?::[^=;]+)?=\s*\(?await\s+([^;\n]*)/g;
const LIST_MEMBER = /^(length|map|filter|find|some|every|forEach|reduce|join|flatMap|at)$/;

/** A tool's source, taken to run as far as the next tool. */
function sourceOf({ file, line }: ScannedTool, { tools }: Scan, cwd: string): string {
  const later = tools.filter((other) => other.file === file && other.line > line).map((other) => other.line - 1);
  const lines = readText(resolve(cwd, file)).split('\n');
  return lines.slice(line - 1, Math.min(lines.length, ...later)).join('\n');
}

/** The variables that hold a reply or a field of it, with the path of each in the reply. */
function holdersIn(source: string): [name: string, path: string[]][] {
  return [...source.matchAll(AWAITED)].flatMap(([, target = '', call = '']): [string, string[]][] => {
    const isResponse = source.includes(`${target}.json(`) || (/^fetch\(/.test(call) && !call.includes('.json('));
    if (isResponse) return [];
    if (!target.startsWith('{')) return [[target, []]];
    return [...target.matchAll(/[{,]\s*(\w+)(?:\s*:\s*(\w+))?/g)].map(([, key = '', name = key]) => [name, [key]]);
  });
}

function valueFor(path: string[], method: string | undefined, args: JsonObject): Json {
  if (LIST_MEMBER.test(method ?? '')) return [];
  const name = path.at(-1)!;
  // A tool often checks the reply against what the customer gave.
  const given = Object.entries(args).find(([argument]) => wordsOf(argument).join() === wordsOf(name).join());
  if (given) return given[1];
  if (isSuccessFlag(name)) return true;
  return schemaValues({ type: method === 'toFixed' ? 'number' : 'string' }, name)[0] ?? name;
}

/** A reply with the field that a Python tool has just failed to find, and what the same line takes from that field. */
export function withMissingKey(reply: Json, key: string, at: Failure['at'], args: JsonObject, root: string): Json {
  const file = at && resolve(root, at.file);
  const line = (file && existsSync(file) && readText(file).split('\n')[at.line - 1]) || '';
  const chains = (line.match(/(\[(["'])[\w-]+\2\])+/g) ?? []).map((chain): string[] => chain.match(/[\w-]+/g)!);
  const path = chains.find((chain) => chain.includes(key)) ?? [key];
  return withValue(reply, path, valueFor(path, undefined, args));
}

/** A reply with the fields that a tool is seen to read from what it awaits. */
export function replyFor(tool: ScannedTool, args: JsonObject, scan: Scan, cwd: string): Json {
  const source = sourceOf(tool, scan, cwd);
  const reads = holdersIn(source).flatMap(([name, base]) =>
    [...source.matchAll(new RegExp(String.raw`(?<![\w$.])${escapeRegExp(name)}\b((?:\??\.\w+)*)(\()?`, 'g'))].map(
      ([, members = '', call]) => {
        const path = [...base, ...(members.match(/\w+/g) ?? [])];
        const method = call || path.at(-1) === 'length' ? path.pop() : undefined;
        return { path, method };
      },
    ),
  );
  // An error field is read only to see that it is absent.
  const fields = reads.filter(({ path }) => path.length > 0 && !/^errors?$/.test(path[0]!));
  const leaves = fields.filter(
    ({ path }) => !fields.some((other) => other.path.join('.').startsWith(`${path.join('.')}.`)),
  );
  return leaves
    .sort((a, b) => Number(a.method !== undefined) - Number(b.method !== undefined))
    .reduce<Json>((reply, { path, method }) => withValue(reply, path, valueFor(path, method, args)), {});
}
