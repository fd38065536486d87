// Starts and stops the process that watches between runs.
import { spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ownFile } from '../system/home.js';
import type { Recorded } from './record.js';

/** Whom a watcher works for. */
export interface Client {
  /** The test runner's main process. */
  pid: number;
  /** Several of the runner's projects may have the same test file. */
  project: string;
  testFile: string;
}

/** A watcher reads these from a file, and ends when that file is removed or replaced. */
export interface Orders extends Client, Recorded {
  id: string;
}

/** Each run is in a new worker, which must find the watcher that the last one left. */
function ordersFile({ pid, project, testFile }: Client): string {
  const name = createHash('sha256').update(`${project}\0${testFile}`).digest('hex').slice(0, 16);
  return join(tmpdir(), `deskcheck-watch-${pid}-${name}.json`);
}

export function stopWatcher(client: Client): void {
  rmSync(ordersFile(client), { force: true });
}

export function startWatcher(client: Client, recorded: Recorded, onError: (error: Error) => void): void {
  const [file, id] = [ordersFile(client), randomUUID()];
  writeFileSync(file, JSON.stringify({ ...client, ...recorded, id } satisfies Orders), { flag: 'wx', mode: 0o600 });
  spawn(process.execPath, [ownFile('dist/watch/main.js'), file, id], {
    // On Windows, a folder in which a process runs cannot be removed.
    cwd: tmpdir(),
    // The user's loaders and debugger are for their tests.
    env: { ...process.env, NODE_OPTIONS: '' },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    .on('error', onError)
    .unref();
}
