import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type Document } from 'yaml';
import { LIMITS } from '../../../model/limits.js';
import { syntaxCause } from '../../../system/files.js';
import { messageOf, pastLimit } from '../../../text/messages.js';
import { conditionOf } from './condition.js';
import { isNamed, unquoted, type Node, type Written } from './tree.js';

function quoted(text: string): string {
  return `"${text.replaceAll('"', '\\"')}"`;
}

/** Quotes mean nothing in YAML, so a condition is given those that it would have in the text dialect. */
function requoted(node: Node): Node {
  if (!isNamed(node, 'when', 'enabled_when') || node.isBlock) return node;
  const bare = { ...node, raw: unquoted(node.raw) };
  if (/^[\w.]+$/.test(bare.raw)) return bare;
  return conditionOf(node).kind === 'bare-prose' ? { ...node, raw: quoted(bare.raw) } : node;
}

/** The sections of a file in the YAML dialect, named as the text dialect names them, and what could not be read. */
export function parseYaml(source: string, file: string): { sections: Node[]; errors: Written[] } {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  let made = 0;
  const cuts: Written[] = [];
  const open = new Set<unknown>();
  const anchored = new Map<unknown, unknown>();
  const toNode = (given: unknown, offset: number | undefined, document: Document, depth: number): Node => {
    if (isAlias(given) && !anchored.has(given)) anchored.set(given, given.resolve(document));
    const value = isAlias(given) ? anchored.get(given) : given;
    const node: Node = { file, line: lineAt(offset), raw: '', children: [] };
    const limit = depth > LIMITS.nesting ? 'nesting' : made++ > LIMITS.values ? 'values' : undefined;
    if (limit) cuts[0] ??= { text: `it ${pastLimit(limit)}.`, file, line: node.line };
    // An alias may stand inside what it names.
    if (limit || open.has(value)) return node;
    open.add(value);
    const inner = (part: unknown, at: unknown): Node =>
      toNode(part, isNode(at) ? at.range?.[0] : offset, document, depth + 1);
    if (isMap(value))
      node.children = value.items.map(({ key, value: part }) =>
        requoted({ ...inner(part, key), key: String(isScalar(key) ? key.value : '') }),
      );
    else if (isSeq(value)) node.children = value.items.map((item) => ({ ...inner(item, item), isItem: true }));
    else if (isScalar(value) && value.value !== null) {
      const isQuoted = value.type?.startsWith('QUOTE') === true;
      node.raw = isQuoted ? quoted(String(value.value)) : String(value.value).trim();
      if (value.type?.startsWith('BLOCK')) node.isBlock = true;
    }
    open.delete(value);
    return node;
  };
  let documents: Document[];
  try {
    documents = [...parseAllDocuments(source, { lineCounter, uniqueKeys: false, prettyErrors: false })];
  } catch (error) {
    // The library overflows the stack on thousands of nested lists.
    return { sections: [], errors: [{ text: syntaxCause({ text: messageOf(error) }), file, line: 1 }] };
  }
  return {
    sections: documents
      .flatMap((document) => toNode(document.contents, 0, document, 0).children)
      .map((node) => ({ ...node, key: node.key?.toUpperCase() })),
    errors: documents
      .flatMap(({ errors }) => errors.slice(0, 1))
      .map(({ message, pos }) => ({ text: syntaxCause({ text: message }), file, line: lineAt(pos[0]) }))
      .concat(cuts),
  };
}
