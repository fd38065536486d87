import { parser } from '@lezer/python';
import { nodesOf } from './nodes.js';
import { blockOf } from './statements.js';
import type { Statement } from './tree.js';

export interface Parsed {
  body: Statement[];
  /** The first line that could not be parsed. The statements are then only what the parser recovered. */
  errorLine?: number;
}

const STRING_OR_COMMENT =
  /(#.*|"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^\\"\n])*"|'(?:\\[^]|[^\\'\n])*')/g;

/** Valid Python that the parser's grammar lacks, and a spelling on the same lines that reaches the same keys. */
const RESPELLINGS: [RegExp, string][] = [
  [/\byield(?=[ \t]*[\n);])/g, 'yield None'],
  [/(?<![\w.])(\d[\d_]*)\.(?![\d.])/g, '$1.0'],
  [/(\bfor\b[^\n:]*? in )((?:[^\n:]*, *)?\*[^\n:]*):(?=[ \t]*\n)/g, '$1($2):'],
  [/\bas +(?:\([\w, *]*\)|\[[\w, *]*\]|\w+(?:\.\w+|\[\w*\])+)(?= *[:,])/g, 'as _'],
  [/\bwith +\((?=(?:[^()]|\([^()]*\))*\) +as\b)/g, 'with None or ('],
  [/(?<=^[ \t]*case\b(?:(?! if )[^\n:])*)([([])([)\]])/gm, '$1_$2'],
  [/(?<=^[ \t]*case +)\{\}/gm, '{**_}'],
  [/(?<=\w\[)\*(?=\w)/g, ''],
  [/^([ \t]*)@[\w.]+\[.*$/gm, '$1@_'],
  [/(\blambda\b[^:\n]*), *\//g, '$1'],
  [/((?:\b(?:def|class|type) +\w+))\[[^\n]*?\](?= *[(:=])/g, '$1'],
  [/(?<!\w)[tT](?=\0)/g, 'f'],
  [/^[ \t\f]+$/gm, ''],
];

function respelt(source: string): string {
  const kept: string[] = [];
  const code = source.replace(STRING_OR_COMMENT, (text) => (text.startsWith('#') ? '' : `\0${kept.push(text) - 1}\0`));
  const changed = RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), code);
  return changed.replace(/\0(\d+)\0/g, (_, at: string) => kept[Number(at)] ?? '');
}

export function parsePython(text: string): Parsed {
  const source = `${text.replace(/\r\n?/g, '\n')}\n`;
  const read = (code: string): ReturnType<typeof nodesOf> => nodesOf(parser.parse(code), code);
  try {
    const written = read(source);
    const { top, errorLine } = written.errorLine === undefined ? written : read(respelt(source));
    return { body: blockOf(top), errorLine };
  } catch (error) {
    // Nesting that is deeper than the stack.
    if (error instanceof RangeError) return { body: [], errorLine: 1 };
    throw error;
  }
}
