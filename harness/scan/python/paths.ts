import { dirname, join, resolve } from 'node:path';
import { textOf, tuple, type Value } from './values.js';

/** Paths are followed only to learn which folders a file adds to `sys.path`. */
const pathAt = (value: string): Value => ({ is: 'constant', value, isPath: true });

export function pathAttribute(of: Value, name: string): Value | undefined {
  const parents: Value[] = [];
  for (let path = textOf(of) ?? ''; dirname(path) !== path; path = dirname(path)) parents.push(pathAt(dirname(path)));
  if (name === 'parents') return tuple(parents);
  return name === 'parent' ? parents[0] : undefined;
}

/** A function of `pathlib` or `os.path`, or a method of a path with the path as its first value. */
export function callPath(root: string, name: string, values: Value[]): Value | undefined {
  const texts = values.flatMap((value) => textOf(value) ?? []);
  if (texts.length < values.length) return undefined;
  if (/^(Path|join|joinpath|normpath|as_posix)$/.test(name)) return pathAt(join(...texts));
  if (/^(resolve|absolute|abspath|realpath|getcwd|cwd)$/.test(name)) return pathAt(resolve(root, ...texts));
  return name === 'dirname' ? pathAt(dirname(texts[0] ?? '')) : undefined;
}
