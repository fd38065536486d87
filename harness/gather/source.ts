import { Worker } from 'node:worker_threads';
import { projectsIn } from '../frameworks/projects.js';
import type { Scan } from '../model/scan.js';
import { listSourceFiles } from '../scan/source/files.js';
import { shownPath } from '../value/files.js';

// Node must be able to run it with no loader, so it is the built file even when this one runs from source.
const THREAD = new URL('../../dist/gather/scan-thread.js', import.meta.url);

export interface ScanOrder {
  cwd: string;
  dir?: string;
  entries?: string[];
  /** Home-made stores, each as `module#export` or as a name. */
  stores?: string[];
}

let thread: Worker | undefined;
const waiting: { resolve(scan: Scan): void; reject(error: unknown): void }[] = [];

/** Starts to load ts-morph, which takes half a second, on a thread of its own. The tools can run meanwhile. */
export function startScanner(): Worker {
  if (thread) return thread;
  const worker = new Worker(THREAD, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: 4096 } });
  worker.on('message', (scan: Scan) => {
    waiting.shift()!.resolve(scan);
    if (waiting.length === 0) worker.unref();
  });
  worker.on('error', (error) => {
    thread = undefined;
    for (const { reject } of waiting.splice(0)) reject(error);
  });
  worker.unref();
  return (thread = worker);
}

export function scanSource(order: ScanOrder): Promise<Scan> {
  return new Promise((resolve, reject) => {
    const worker = startScanner();
    waiting.push({ resolve, reject });
    worker.ref();
    worker.postMessage(order);
  });
}

const NOT_AN_AGENT = /(^|\/)(venv|site-packages)\/|\.config\.\w+$/;

/** Whether a folder has TypeScript or JavaScript that could be an agent's. */
export function hasSource(dir: string): boolean {
  return listSourceFiles(dir).some((path) => !NOT_AN_AGENT.test(shownPath(dir, path)));
}

/**
 * Scans each project in or under a folder by itself, and then the folder's TypeScript and JavaScript. A project that
 * cannot be read does not stop the others.
 */
export async function scanFolder(
  order: ScanOrder & { dir: string },
  onError: (error: unknown) => void,
): Promise<Scan[]> {
  const { dir, cwd } = order;
  const projects = await projectsIn(dir, cwd);
  if (projects.length === 0) return [await scanSource(order)];
  const scans: Scan[] = [];
  for (const scanProject of projects) await scanProject().then((scan) => scans.push(scan), onError);
  if (!hasSource(dir)) return scans;
  const source = await scanSource(order);
  return source.tools.length > 0 ? [...scans, source] : scans;
}
