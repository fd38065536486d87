import type { Node } from './nodes.js';
import type { Expression } from './tree.js';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '', '\\': '\\', '"': '"', "'": "'" };

function unescaped(text: string): string {
  return text.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[^])/g, (whole, code: string) =>
    code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
  );
}

/** A string literal, or an f-string as its fixed and computed parts. */
export function stringOf(node: Node, computed: (replacement: Node) => Expression): Expression {
  const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|"|')/.exec(node.text) ?? [];
  const isFormat = node.type === 'FormatString';
  const fixed = (from: number, to: number): Expression => {
    const written = node.text.slice(from, to);
    const text = isFormat ? written.replace(/([{}])\1/g, '$1') : written;
    return { is: 'constant', value: /r/i.test(prefix) ? text : unescaped(text) };
  };
  const parts: Expression[] = [];
  let at = opening.length;
  for (const child of node.children.filter(({ type }) => type === 'FormatReplacement')) {
    parts.push(fixed(at, child.from - node.from), computed(child));
    at = child.from - node.from + child.text.length;
  }
  const rest = fixed(at, node.text.length - quote.length);
  return parts.length > 0 ? { is: 'text', parts: [...parts, rest] } : rest;
}
