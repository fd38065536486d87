import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { StaleFixture } from '../model/evidence.js';
import type { Json, JsonObject } from '../model/json.js';
import type { Fixture } from '../model/stored.js';
import { shownPath, slugOf } from '../value/files.js';
import { isObject } from '../value/json.js';
import { diffOf } from './diff.js';
import { readStored, unlessDamaged, writeStored } from './stored-file.js';

export const REWRITE = 'Run `deskcheck check --update` to record it again.';

/** Which fixtures may be written: all that differ, only the missing ones, or none. */
export type Writing = 'all' | 'missing' | 'none';

export interface Synced {
  stale: StaleFixture[];
  changed: string[];
}

export function fixtureFile(root: string, id: string, journey: string): string {
  return join(root, 'generated', id, `${slugOf(journey)}.json`);
}

function namesIn(folder: string): string[] {
  return existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder).sort() : [];
}

/** The committed fixtures of a contract's journeys. One that cannot be read is left to `check` to report. */
export function storedFixtures(root: string, id: string, journeys: string[]): Fixture[] {
  return journeys.flatMap((journey) => {
    const file = fixtureFile(root, id, journey);
    const stored = unlessDamaged(() => readStored(file, shownPath(root, file), REWRITE));
    return isFixture(stored) ? [stored] : [];
  });
}

export function isFixture(value: unknown): value is Fixture {
  if (!isObject(value) || !Array.isArray(value.steps) || !isObject(value.session)) return false;
  return isObject(value.handoff) && Array.isArray(value.handoff.open);
}

function dropOrphans(files: string[], cwd: string, writing: Writing): Synced {
  const shown = files.map((file) => shownPath(cwd, file));
  if (writing !== 'all') return { stale: shown.map((file) => ({ file, kind: 'orphan', diff: [] })), changed: [] };
  for (const file of files) {
    rmSync(file);
    if (namesIn(dirname(file)).length === 0) rmdirSync(dirname(file));
  }
  return { stale: [], changed: shown };
}

/** Compares a contract's fixtures with this run's, by journey, and writes those that it may. */
export function syncFixtures(
  root: string,
  id: string,
  fixtures: Map<string, Fixture>,
  cwd: string,
  writing: Writing,
): Synced {
  // All are read before any is written, so that one that cannot be read leaves the rest as they were.
  const entries = [...fixtures].map(([journey, fixture]) => {
    const path = fixtureFile(root, id, journey);
    const file = shownPath(cwd, path);
    const read = (): JsonObject | undefined => readStored(path, file, REWRITE);
    return { journey, fixture, path, file, stored: writing === 'all' ? unlessDamaged(read) : read() };
  });
  const folder = join(root, 'generated', id);
  const files = namesIn(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(folder, name));
  const orphans = files.filter((file) => !entries.some(({ path }) => path.normalize() === file.normalize()));
  const { stale, changed }: Synced = { stale: [], changed: [] };
  for (const { journey, fixture, path, file, stored } of entries) {
    const diff = stored ? diffOf(stored, JSON.parse(JSON.stringify(fixture)) as Json) : [];
    if (stored && diff.length === 0) continue;
    if (writing === 'all' || (writing === 'missing' && !stored)) {
      writeStored(path, file, fixture);
      changed.push(file);
    } else {
      stale.push({ file, journey, kind: stored ? 'changed' : 'missing', diff });
    }
  }
  const dropped = dropOrphans(orphans, cwd, writing);
  return { stale: [...stale, ...dropped.stale], changed: [...changed, ...dropped.changed] };
}

/** The fixtures of contracts that are gone. Other tools also write to `generated/`, so only a fixture's shape counts. */
export function syncAbandoned(root: string, ids: string[], cwd: string, writing: Writing): Synced {
  const holdsFixture = (file: string): boolean => {
    try {
      const stored = readStored(file, file, REWRITE) ?? {};
      return ['steps', 'session', 'handoff'].every((key) => key in stored);
    } catch {
      return false;
    }
  };
  const folders = namesIn(join(root, 'generated'))
    .filter((id) => !ids.includes(id))
    .map((id) => join(root, 'generated', id));
  const files = folders.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => name.endsWith('.json'))
      .map((name) => join(folder, name)),
  );
  return dropOrphans(files.filter(holdsFixture), cwd, writing);
}
