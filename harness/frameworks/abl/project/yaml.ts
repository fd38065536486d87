import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type Document } from 'yaml';
import type { Node, Written } from './tree.js';

const DEEPEST = 100;
const MOST_NODES = 200_000;

/** The sections of a file in the YAML dialect, named as the text dialect names them, and what could not be read. */
export function parseYaml(source: string, file: string): { sections: Node[]; errors: Written[] } {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  let made = 0;
  const toNode = (given: unknown, offset: number | undefined, document: Document, depth: number): Node => {
    const value = isAlias(given) ? given.resolve(document) : given;
    const node: Node = { file, line: lineAt(offset), raw: '', children: [] };
    if (depth > DEEPEST || made++ > MOST_NODES) return node;
    const inner = (part: unknown, at: unknown): Node =>
      toNode(part, isNode(at) ? at.range?.[0] : offset, document, depth + 1);
    if (isMap(value))
      node.children = value.items.map(({ key, value: part }) => ({ ...inner(part, key), key: String(key) }));
    else if (isSeq(value)) node.children = value.items.map((item) => ({ ...inner(item, item), isItem: true }));
    else if (isScalar(value) && value.value !== null) {
      const isQuoted = value.type?.startsWith('QUOTE') === true;
      node.raw = isQuoted ? `"${String(value.value).replaceAll('"', '\\"')}"` : String(value.value).trim();
      if (value.type?.startsWith('BLOCK')) node.isBlock = true;
    }
    return node;
  };
  const documents = [...parseAllDocuments(source, { lineCounter, uniqueKeys: false, prettyErrors: false })];
  return {
    sections: documents
      .flatMap((document) => toNode(document.contents, 0, document, 0).children)
      .map((node) => ({ ...node, key: node.key?.toUpperCase() })),
    errors: documents
      .flatMap(({ errors }) => errors.slice(0, 1))
      .map(({ message, pos }) => ({ text: message, file, line: lineAt(pos[0]) })),
  };
}
