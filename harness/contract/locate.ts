import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { CannotCheck } from '../model/error.js';
import { shownPath } from '../value/files.js';
import { suggest } from '../value/likely.js';
import { goesRound } from '../value/links.js';
import { unique } from '../value/text.js';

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

async function contractsUnder(dir: string): Promise<string[]> {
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

/** The contract files that the names mean. A name is a file, a folder or an id; no names means all of `specs/`. */
export async function locateContracts(names: readonly string[], cwd: string): Promise<string[]> {
  const all = (): Promise<string[]> => contractsUnder(resolve(cwd, 'specs'));
  const files = names.length === 0 ? await all() : [];
  for (const name of names) {
    const path = resolve(cwd, name);
    const stat = existsSync(path) ? statSync(path) : undefined;
    let found = stat?.isFile() ? [path] : (await all()).filter((file) => contractId(file) === name);
    if (found.length === 0 && stat?.isDirectory()) found = await contractsUnder(path);
    if (found.length === 0) {
      throw new CannotCheck(
        'no-contract',
        `There is no contract "${name}".${suggest(name, (await all()).map(contractId))}`,
      );
    }
    files.push(...found);
  }
  if (files.length === 0) {
    throw new CannotCheck(
      'no-contract',
      'Nothing was checked: no file matches specs/**/*.contract.ts. Run `deskcheck init` to draft one.',
    );
  }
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
  return [...owners.values()];
}
