import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { suggest } from '../guess/likely.js';
import { unique } from '../json/lists.js';
import { CannotCheck } from '../model/error.js';
import { shownPath } from '../system/files.js';
import { glob } from '../system/glob.js';
import { goesRound } from '../system/links.js';
import { isForeign } from './foreign.js';

const CONTRACTS = '**/*.contract.{ts,mts,cts,js,mjs,cjs}';

export function contractId(file: string): string {
  return basename(file).replace(/(\.contract)?\.[cm]?[jt]s$/, '');
}

/** The folder that holds the contract's `specs` folder, or else the working directory. */
export function projectRoot(file: string, cwd: string): string {
  for (let dir = dirname(file); dir !== dirname(dir) && dir !== cwd; dir = dirname(dir)) {
    if (basename(dir) === 'specs') return dirname(dir);
  }
  return basename(cwd) === 'specs' ? dirname(cwd) : cwd;
}

async function filesUnder(dir: string): Promise<string[]> {
  const options = { cwd: dir, absolute: true, ignore: ['**/node_modules/**'] };
  const files = (await glob(CONTRACTS, options)).map((file) => resolve(file)).sort();
  // A contract that is a link is checked like any other, but once.
  const once = new Map<string, string>();
  for (const file of files.filter((found) => !goesRound(dir, found))) {
    const real = realpathSync(file);
    const key = `${real} ${contractId(file)}`;
    if (!once.has(key) || real === file) once.set(key, file);
  }
  return [...once.values()].sort();
}

export interface Located {
  files: string[];
  /** The files of other libraries that were passed over, as reports show them. */
  foreign: string[];
}

/** The contract files that the names mean. A name is a file, a folder or an id; no names means all of `specs/`. */
export async function locateContracts(names: readonly string[], cwd: string): Promise<Located> {
  const foreign = new Set<string>();
  const ours = async (found: string[]): Promise<string[]> => {
    const verdicts = await Promise.all(found.map((file) => isForeign(file, projectRoot(file, cwd), contractId(file))));
    for (const file of found.filter((_, at) => verdicts[at])) foreign.add(shownPath(cwd, file));
    return found.filter((_, at) => !verdicts[at]);
  };
  const missing = (text: string): CannotCheck => {
    const others = foreign.size > 0 ? `\nPassed over, since no agent is named there: ${[...foreign].join(', ')}.` : '';
    return new CannotCheck('no-contract', text + others);
  };
  const all = (): Promise<string[]> => filesUnder(resolve(cwd, 'specs'));
  const files = names.length === 0 ? await ours(await all()) : [];
  for (const name of names) {
    const path = resolve(cwd, name);
    const stat = existsSync(path) ? statSync(path) : undefined;
    let found = stat?.isFile() ? [path] : await ours((await all()).filter((file) => contractId(file) === name));
    if (found.length === 0 && stat?.isDirectory()) found = await ours(await filesUnder(path));
    if (found.length === 0)
      throw missing(`There is no contract "${name}".${suggest(name, (await ours(await all())).map(contractId))}`);
    files.push(...found);
  }
  if (files.length === 0)
    throw missing(
      'Nothing was checked: no contract matches specs/**/*.contract.ts. Run `deskcheck init` to draft one.',
    );
  const owners = new Map<string, string>();
  for (const file of unique(files)) {
    const key = resolve(projectRoot(file, cwd), contractId(file));
    const other = owners.get(key);
    if (other) {
      const pair = `${shownPath(cwd, other)} and ${shownPath(cwd, file)}`;
      throw new CannotCheck('contract-invalid', `${pair} have the same id, so they would share fixtures. Rename one.`);
    }
    owners.set(key, file);
  }
  return { files: [...owners.values()], foreign: [...foreign] };
}
