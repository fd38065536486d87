// The process that watches between runs. It touches the test file whenever one of a check's inputs changes.
// It polls, since it must see files and folders that do not exist yet, and files that an editor saves by replacing them.
import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { globSync } from '../system/glob.js';
import type { Recorded } from './record.js';
import { fileState, listingState } from './state.js';
import type { Orders } from './watcher.js';

const LEAST_PAUSE_MS = 200;
/** In a large project the pause grows with the time that a poll takes, which holds it to a twentieth of one core. */
const PAUSE_PER_WORK = 19;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Brings the record up to date, and says whether anything in it had changed. */
function refresh(recorded: Recorded): boolean {
  let hasChanged = recorded.isOutdated;
  recorded.isOutdated = false;
  for (const entry of recorded.files) {
    const [path, before] = entry;
    entry[1] = fileState(path, before);
    hasChanged ||= entry[1].contents !== before.contents;
  }
  for (const search of recorded.searches) {
    const before = search.state;
    search.state = listingState(globSync(search.patterns, search.options));
    hasChanged ||= search.state !== before;
  }
  return hasChanged;
}

function touch(file: string): void {
  try {
    utimesSync(file, new Date(), new Date());
  } catch {
    // The test file has been removed. If it comes back, it is run for being new.
  }
}

async function watch(file: string, id: string): Promise<void> {
  const given = fileState(file);
  const orders = JSON.parse(readFileSync(file, 'utf8')) as Orders;
  const isWanted = (): boolean => orders.id === id && fileState(file, given).contents === given.contents;
  while (isWanted()) {
    if (!isRunning(orders.pid)) return rmSync(file, { force: true });
    const start = performance.now();
    if (refresh(orders) && isWanted()) touch(orders.testFile);
    await pause(Math.max(LEAST_PAUSE_MS, PAUSE_PER_WORK * (performance.now() - start)));
  }
}

await watch(process.argv[2]!, process.argv[3]!);
