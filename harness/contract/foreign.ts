import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BuildFailure, Plugin } from 'esbuild';
import { frameworks } from '../frameworks/index.js';
import { build } from '../system/esbuild.js';
import { readText } from '../system/files.js';

const KEY = String.raw`['"]?\s*:\s*`;
/** What every contract has in its own text or in a file that it imports, and no other library's has. */
const MARK = new RegExp(
  [
    String.raw`\b(from|require\(|import\()\s*['"]deskcheck['"]`,
    String.raw`\bagent${KEY}\{[^{}]*\b(framework|module)\b`,
    String.raw`\bframework${KEY}['"\x60](${frameworks.map(({ name }) => name).join('|')})['"\x60]`,
    String.raw`^(?=[^]*\bjourneys${KEY})(?=[^]*\bhandoff${KEY})`,
  ].join('|'),
);
/** A contract that has been emptied, or is yet to be written, must not drop out of the check. */
const BLANK = /^\s*((export default|module\.exports =) \{\s*\};?\s*)?$/;

/** What it exports is read from another file as it runs, so its text cannot say whose it is. */
const LOADED = /^(?=[^]*\b(export default|module\.exports)\b)(?=[^]*\breadFile(Sync)?\()/;

/** A file that cannot be read is left for loading to report. */
function isMarked(file: string): boolean {
  try {
    return MARK.test(readText(file));
  } catch {
    return true;
  }
}

/** Compiles a file and all that it imports, and runs none of it. */
async function importsContract(file: string): Promise<boolean> {
  let isFound = false;
  const look: Plugin = {
    name: 'look',
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.([cm]?[jt]s|json)$/ }, ({ path }) => {
        isFound ||= isMarked(path);
        return { contents: readText(path), loader: 'default' };
      }),
  };
  const options = { bundle: true, write: false, format: 'esm', platform: 'node', logLevel: 'silent' } as const;
  const errors = await build({ ...options, entryPoints: [file], plugins: [look] }).then(
    () => [],
    (failure: BuildFailure) => failure.errors,
  );
  // A package that is not installed says nothing. Any other error may hide a contract, and stops it from running.
  return isFound || errors.some(({ text }) => !/^Could not resolve "[^.]/.test(text));
}

/** Whether a file that is named like a contract is another library's. A contract runs unguarded, so this runs nothing. */
export async function isForeign(file: string, root: string, id: string): Promise<boolean> {
  if (isMarked(file)) return false;
  const code = readText(file).replace(/\/\/.*|\/\*[^]*?\*\//g, '');
  if (BLANK.test(code) || LOADED.test(code)) return false;
  const hasStored = ['approved', 'baseline'].some((kind) => existsSync(join(root, 'specs', `${id}.${kind}.json`)));
  return !hasStored && !(await importsContract(file));
}
