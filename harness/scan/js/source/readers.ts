// Whether a project's code reads a store. It goes by the text, so it serves a run as well as a scan.
import { basename, dirname, parse } from 'node:path';
import { escapeRegExp } from '../../../text/patterns.js';

const READS_A_FILE =
  /\b(read(File|dir|Json|_text|_bytes)\w*|createReadStream|watch\w*|glob\w*|listdir|iterdir|sendFile|static|json\.load)\(|\bopen\((?![^\n]*['"][wax]b?['"])/;
const DECLARES = /^(?:export +)?(?:(?:const|let|var|function) +([\w$]+)|([A-Z_]+) *=)/;
/** As from a folder's name to a constant, and on to a function that joins it with a file's. */
const DEEPEST_NAME = 2;
/** The uses of a collection that take nothing out of it. */
const ONLY_ADDS = String.raw`\s*(\.(push|unshift|set|add|length|size)\b|(:[^=\n]+|\[[^\n]*?\]\s*)?=[^=])`;

/** Whether any code takes something out of a collection. If its declaration is not found, that is not known. */
export function readsCollection(name: string, sources: string[]): boolean {
  const word = `(?<![\\w$./'"-])${escapeRegExp(name)}(?![\\w$'"])`;
  const code = sources.join('\n').replace(/\/\*[^]*?\*\/|^\s*\/\/.*|^(import|export) \{[^}]*\}/gm, '');
  const isDeclared = new RegExp(`\\b(const|let|var) +${word}`).test(code);
  return !isDeclared || new RegExp(`${word}(?!${ONLY_ADDS})|\\.${escapeRegExp(name)}\\b(?!${ONLY_ADDS})`).test(code);
}

/** Whether any module both reads a file and names this one, its folder, or a variable or function that is made from either. */
export function readsFile(path: string, sources: string[]): boolean {
  const lines = sources.flatMap((source) => source.split('\n'));
  const anyOf = (words: string[]): RegExp => new RegExp(`\\b(${words.map(escapeRegExp).join('|') || '(?!)'})\\b`);
  const names = [parse(path).name, basename(dirname(path))].filter((name) => name !== '.' && !/\d/.test(name));
  for (let round = 0; round < DEEPEST_NAME; round++) {
    const named = anyOf(names);
    const holders = lines
      .filter((line) => named.test(line))
      .flatMap((line) => DECLARES.exec(line)?.slice(1, 3).filter(Boolean) ?? []);
    names.push(...holders);
  }
  const naming = sources.filter((source) => anyOf(names).test(source));
  return naming.length === 0 || naming.some((source) => READS_A_FILE.test(source));
}
