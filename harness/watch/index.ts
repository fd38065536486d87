// Vitest reruns a test file only for the modules that Vite found it to import. A worker cannot add to those on every
// version, and is gone once its tests have run. So it leaves a process behind, which touches the test file.
import { isMainThread } from 'node:worker_threads';
import { fileCause } from '../system/files.js';
import { Recorder } from './record.js';
import { startWatcher, stopWatcher, type Client } from './watcher.js';

/** The part of Vitest's state that says what is running. It is a new object in each run. */
export interface Running {
  filepath?: string;
  config?: { name?: string };
}

/** A test file may make several checks, and has one watcher for them all. */
const recorders = new WeakMap<Running, Map<string, Recorder>>();

function recorderFor(running: Running, testFile: string): Recorder {
  const byFile = recorders.get(running) ?? new Map<string, Recorder>();
  const recorder = byFile.get(testFile) ?? new Recorder();
  recorders.set(running, byFile.set(testFile, recorder));
  return recorder;
}

function warn(error: unknown): void {
  console.warn(`deskcheck cannot watch the files that it read: ${fileCause(error)}.`);
}

/** The check's verdict stands even if nothing can be watched. */
function orWarn(action: () => void): void {
  try {
    action();
  } catch (error) {
    warn(error);
  }
}

/** Does the work, and has the running test file run again when anything that the work read changes. */
export async function rerunOnChange<T>(running: Running, work: () => Promise<T>): Promise<T> {
  const { filepath: testFile, config } = running;
  if (!testFile) return work();
  // A worker is either a thread of Vitest's main process or its child.
  const client: Client = { pid: isMainThread ? process.ppid : process.pid, project: config?.name ?? '', testFile };
  const recorder = recorderFor(running, testFile);
  // The last run's watcher would take this run's fixtures for edits.
  orWarn(() => stopWatcher(client));
  try {
    return await recorder.during(work);
  } finally {
    orWarn(() => startWatcher(client, recorder.recorded, warn));
  }
}
