import { existsSync, readdirSync, rmSync, type Dirent } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isObject, same } from '../json/values.js';
import { CannotCheck } from '../model/error.js';
import type { StaleFixture } from '../model/evidence.js';
import type { Json, JsonObject } from '../model/json.js';
import type { Fixture } from '../model/stored.js';
import { fileCause, shownPath, slugOf } from '../system/files.js';
import { changesBetween, diffOf } from './diff.js';
import { FIELDS, FORMAT_VERSION, ifOurs, readStored, unlessDamaged, writeStored } from './stored-file.js';
import { clearDrafts, removeIfEmpty, targetOf } from './write.js';

export const REWRITE = 'Run `deskcheck check --update` to record it again.';

/** Which fixtures may be written: all that differ, only the missing ones, or none. `later` leaves the missing ones to a check. */
export type Writing = 'all' | 'missing' | 'none' | 'later';

/** One journey as this run recorded it. */
export interface Recording {
  fixture: Fixture;
  /** The same run as it would be in a stored fixture that has no `sent`. */
  asStored(stored: Fixture): Fixture;
  /** Gives what hides the secrets of the stored fixture, where a report quotes it. */
  hiderOf(stored: Fixture): <T>(value: T) => T;
}

export interface Synced {
  stale: StaleFixture[];
  changed: string[];
}

/** Windows keeps these names for devices, and Git there cannot check out a file that has one. */
const RESERVED = /^(con|prn|aux|nul|(com|lpt)\d)$/;

export function fixtureFile(root: string, id: string, journey: string): string {
  const slug = slugOf(journey);
  const file = join(root, 'generated', id, `${slug}.json`);
  return RESERVED.test(slug) && !existsSync(file) ? join(dirname(file), `${slug}_.json`) : file;
}

/** The paths of some entries of a folder. A folder that is not there, or that another run has just removed, has none. */
function pathsIn(folder: string, isWanted: (entry: Dirent) => boolean): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(isWanted);
    return entries.map(({ name }) => join(folder, name)).sort();
  } catch {
    return [];
  }
}

/** Whether deskcheck wrote a file: it has a name that a journey could give it, and a fixture's fields and no others. */
function isRecorded(file: string): boolean {
  const name = basename(file, '.json').normalize();
  if (slugOf(name) !== name.replace(/_$/, '')) return false;
  try {
    const { version, ...stored } = readStored(file, file, 'fixture', REWRITE) ?? {};
    return (
      version === FORMAT_VERSION && isFixture(stored) && same(Object.keys(stored).sort(), FIELDS.fixture.toSorted())
    );
  } catch {
    return false;
  }
}

const jsonFilesIn = (folder: string): string[] =>
  pathsIn(folder, (entry) => entry.name.endsWith('.json') && entry.isFile());

/** The committed fixtures of a contract's journeys. One that cannot be read is left to `check` to report. */
export function storedFixtures(root: string, id: string, journeys: string[]): Fixture[] {
  return journeys.flatMap((journey) => {
    const file = fixtureFile(root, id, journey);
    const stored = ifOurs(() => readStored(file, shownPath(root, file), 'fixture', REWRITE));
    return isFixture(stored) ? [stored] : [];
  });
}

export function isFixture(value: unknown): value is Fixture {
  if (!isObject(value) || !Array.isArray(value.steps) || !isObject(value.session)) return false;
  return isObject(value.handoff) && Array.isArray(value.handoff.open);
}

/** Other tools also write to `generated/`, so of the files that no journey records, only deskcheck's own count. */
function dropOrphans(unused: string[], cwd: string, writing: Writing): Synced {
  const files = unused.filter(isRecorded);
  const shown = files.map((file) => shownPath(cwd, file));
  if (writing !== 'all') return { stale: shown.map((file) => ({ file, kind: 'orphan', diff: [] })), changed: [] };
  for (const file of files) {
    try {
      rmSync(file, { force: true });
    } catch (error) {
      throw new CannotCheck('write-failed', `${shownPath(cwd, file)} cannot be removed: ${fileCause(error)}.`);
    }
    clearDrafts(file);
    removeIfEmpty(dirname(file));
  }
  return { stale: [], changed: shown };
}

/** Compares a contract's fixtures with this run's, by journey, and writes those that it may. */
export function syncFixtures(
  root: string,
  id: string,
  recordings: Map<string, Recording>,
  cwd: string,
  writing: Writing,
): Synced {
  // All are read before any is written, so that one that cannot be read leaves the rest as they were.
  const entries = [...recordings].map(([journey, recording]) => {
    const path = fixtureFile(root, id, journey);
    const file = shownPath(cwd, path);
    const read = (): JsonObject | undefined => readStored(path, file, 'fixture', REWRITE);
    return { journey, ...recording, path, file, stored: writing === 'all' ? unlessDamaged(read) : read() };
  });
  if (entries[0]) clearDrafts(entries[0].path);
  const wanted = new Set(entries.map(({ path }) => path.normalize()));
  const others = jsonFilesIn(join(root, 'generated', id)).filter((file) => !wanted.has(file.normalize()));
  // A fixture may be a link to a file beside it.
  const linked = new Set(others.length > 0 ? entries.map(({ path }) => targetOf(path)) : []);
  const orphans = others.filter((file) => !linked.has(targetOf(file)));
  const due: Parameters<typeof writeStored>[0] = [];
  const { stale, changed }: Synced = { stale: [], changed: [] };
  for (const { journey, fixture, asStored, hiderOf, path, file, stored } of entries) {
    const gainsSent = writing === 'all' && fixture.handoff.sent!.length > 0;
    const current = isFixture(stored) && !stored.handoff.sent && !gainsSent ? asStored(stored) : fixture;
    const changes = stored ? changesBetween(stored, JSON.parse(JSON.stringify(current)) as Json) : [];
    if (stored ? changes.length === 0 : writing === 'later') continue;
    if (writing === 'all' || (writing === 'missing' && !stored)) {
      due.push({ file: path, shown: file, value: fixture });
      changed.push(file);
    } else {
      // A file that has lost a fixture's shape has no places to tell its secrets by.
      const diff = isFixture(stored) ? diffOf(changes, hiderOf(stored)) : [];
      stale.push({ file, journey, kind: stored ? 'changed' : 'missing', diff });
    }
  }
  writeStored(due);
  const dropped = dropOrphans(orphans, cwd, writing);
  return { stale: [...stale, ...dropped.stale], changed: [...changed, ...dropped.changed] };
}

/** The fixtures of contracts that are gone. */
export function syncAbandoned(root: string, ids: string[], cwd: string, writing: Writing): Synced {
  // A folder may be a link to, or the target of, one that a contract still uses.
  const others = pathsIn(join(root, 'generated'), ({ name }) => !ids.includes(name));
  const used = new Set(others.length > 0 ? ids.map((id) => targetOf(join(root, 'generated', id))) : []);
  const files = others.filter((folder) => !used.has(targetOf(folder))).flatMap(jsonFilesIn);
  return dropOrphans(files, cwd, writing);
}
