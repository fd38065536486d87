import { parser } from '@lezer/python';
import { LIMITS } from '../../../model/limits.js';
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

/** Python takes 200 open brackets, and the parser takes minutes over thousands. */
function lineTooDeep(source: string): number | undefined {
  let depth = 0;
  for (const { 0: bracket, index } of source.matchAll(/[()[\]{}]/g)) {
    depth = Math.max(0, depth + ('([{'.includes(bracket) ? 1 : -1));
    if (depth > LIMITS.nesting) return source.slice(0, index).split('\n').length;
  }
  return undefined;
}

export function parsePython(text: string): Parsed {
  const source = `${text.replace(/\r\n?/g, '\n')}\n`;
  const deepLine =
    lineTooDeep(source) && lineTooDeep(source.replace(STRING_OR_COMMENT, (text) => text.replace(/./g, '')));
  if (deepLine) return { body: [], errorLine: deepLine };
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
