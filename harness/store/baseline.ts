import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isObject } from '../json/values.js';
import type { KnownFault } from '../model/stored.js';
import { fileCause } from '../system/files.js';
import { faultKey } from './fault-name.js';
import { damaged, FORMAT_VERSION, readStored, writeStored } from './stored-file.js';
import { unwritable } from './write.js';

const ENDING = '.baseline.json';
const REMEDY = 'Restore it, or record it again with --write-baseline.';

/** Each contract has its own, so that a run of some contracts never touches what is known of the others. */
export function baselineFile(root: string, id: string): string {
  return join(root, 'specs', id + ENDING);
}

export function scanBaselineFile(dir: string): string {
  return join(dir, 'deskcheck-baseline.json');
}

/** The baselines of contracts that are gone. */
export function orphanBaselines(root: string, ids: string[]): string[] {
  const folder = join(root, 'specs');
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder).sort() : [];
  return names
    .filter((name) => name.endsWith(ENDING) && !ids.includes(name.slice(0, -ENDING.length)))
    .map((name) => join(folder, name));
}

function isFault(entry: unknown): entry is KnownFault {
  if (!isObject(entry)) return false;
  const { rule, wording, question, fact, about, digest, explored = {} } = entry;
  const texts = [wording, question, fact, about, digest].filter((text) => text !== undefined);
  return [rule, ...texts].every((text) => typeof text === 'string') && isObject(explored);
}

export function readBaseline(file: string, shown: string): KnownFault[] {
  const { known } = readStored(file, shown, 'baseline', REMEDY) ?? { known: [] };
  if (!Array.isArray(known) || !known.every(isFault)) throw damaged(shown, 'it is not a baseline', REMEDY);
  return known as unknown as KnownFault[];
}

/** In a fixed order, so that two branches seldom conflict. An empty baseline is removed. */
export function writeBaseline(file: string, shown: string, faults: KnownFault[]): void {
  const known = faults.toSorted((a, b) => Number(faultKey(a) > faultKey(b)) - Number(faultKey(a) < faultKey(b)));
  if (known.length > 0) return writeStored([{ file, shown, value: { version: FORMAT_VERSION, known } }]);
  try {
    rmSync(file, { force: true });
  } catch (error) {
    throw unwritable(shown, fileCause(error));
  }
}
