import { dirname, resolve } from 'node:path';
import { ts } from '#ts-morph';
import { descendants } from '../describe/uses.js';
import { isFile, promptFiles } from './disk.js';

/** A bundler may be told to import a file as text by a query, as in `system.md?raw`. */
const TEXT_FILE = /^(.*[\w-]\.(?:md|txt))(?:\?\w+)?$/;

const segmentsOf = (path: string): string[] => path.split(/[\\/]/);

/** The paths of the text files that a module names. The strings before one in a call, as of `join`, are its folders. */
function namedIn(file: ts.SourceFile): string[] {
  if (!/\.(md|txt)\b/.test(file.text)) return [];
  return descendants(file).flatMap((node) => {
    const name = (ts.isStringLiteralLike(node) || ts.isTemplateTail(node)) && TEXT_FILE.exec(node.text)?.[1];
    if (!name) return [];
    const given: readonly ts.Node[] = ts.isCallExpression(node.parent) ? node.parent.arguments : [];
    const before = given.slice(0, given.indexOf(node));
    const folders = before.slice(before.findLastIndex((each) => !ts.isStringLiteralLike(each)) + 1);
    return [...folders.filter(ts.isStringLiteralLike).map(({ text }) => text), name].join('/').replace(/^\//, '');
  });
}

/** The file that a module in `folder` means. Agents often name their prompts alike, so of several it is the nearest. */
function meant(name: string, folder: string, listed: string[]): string | undefined {
  const beside = resolve(folder, name);
  if (isFile(beside)) return listed.find((path) => resolve(path) === beside);
  const ending = segmentsOf(name).filter((segment) => !/^(\.*|[@~#$].*)$/.test(segment));
  const own = segmentsOf(folder);
  const [first, second] = listed
    .filter((path) => path.endsWith(`/${ending.join('/')}`))
    .map((path) => ({ path, shared: segmentsOf(path).findIndex((segment, at) => segment !== own[at]) }))
    .sort((a, b) => b.shared - a.shared);
  return first?.shared === second?.shared ? undefined : first?.path;
}

/** The prompt files under `dir` that these modules import or name. The folder is searched only if they name one. */
export function promptFilesOf(modules: Iterable<ts.SourceFile>, dir: string): string[] {
  const named = [...modules].flatMap((file) => namedIn(file).map((name) => ({ name, folder: dirname(file.fileName) })));
  const listed = named.length > 0 ? promptFiles(dir) : [];
  const own = new Set(named.map(({ name, folder }) => meant(name, folder, listed)));
  return listed.filter((path) => own.has(path));
}
