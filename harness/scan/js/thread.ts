import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { ownFile } from '../../system/home.js';
import type { Scanned } from './cache.js';
import type { ScanOrder } from './request.js';

let thread: Worker | undefined;
const waiting: { resolve(scanned: Scanned): void; reject(error: unknown): void }[] = [];

/** Starts to load ts-morph, which takes half a second, on a thread of its own. The tools can run meanwhile. */
function startScanner(): Worker {
  if (thread) return thread;
  const worker = new Worker(ownFile('dist/evidence/scan-thread.js'), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 4096 },
  });
  worker.on('message', (scanned: Scanned) => {
    waiting.shift()!.resolve(scanned);
    if (waiting.length === 0) worker.unref();
  });
  worker.on('error', (error) => {
    thread = undefined;
    for (const { reject } of waiting.splice(0)) reject(error);
  });
  worker.unref();
  return (thread = worker);
}

export function scanAfresh(order: ScanOrder): Promise<Scanned> {
  return new Promise((resolve, reject) => {
    const worker = startScanner();
    waiting.push({ resolve, reject });
    worker.ref();
    worker.postMessage(order);
  });
}

/** `node_modules/.cache/deskcheck`. A project with no `node_modules` gets no cache, and so no new folder. */
export function cacheFolder(cwd: string): string | undefined {
  if (existsSync(join(cwd, 'node_modules'))) return join(cwd, 'node_modules/.cache/deskcheck');
  return dirname(cwd) === cwd || existsSync(join(cwd, '.git')) ? undefined : cacheFolder(dirname(cwd));
}

/** Starts the scanner early where a scan is almost sure to be needed: in a Node project with nothing cached. */
export function expectScan(cwd: string): void {
  if (existsSync(join(cwd, 'package.json')) && !existsSync(cacheFolder(cwd) ?? '')) startScanner();
}
