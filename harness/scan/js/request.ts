import { projectsIn } from '../../frameworks/projects.js';
import type { Scan } from '../../model/scan.js';
import { shownPath } from '../../system/files.js';
import { cachedScan, cacheScan, type Scanned } from './cache.js';
import { isUnchanged } from './source/disk.js';
import { listSourceFiles } from './source/files.js';
import { scanAfresh } from './thread.js';

export interface ScanOrder {
  cwd: string;
  dir?: string;
  entries?: string[];
  /** Home-made stores, each as `module#export` or as a name. */
  stores?: string[];
}

/** The scans that this process has made or is making, so that contracts which share an agent share its scan. */
const made = new Map<string, Promise<Scanned>>();

async function scanned(order: ScanOrder, earlier: Promise<Scanned> | undefined): Promise<Scanned> {
  const shared = earlier && (await earlier.catch(() => undefined));
  const known = shared && isUnchanged(shared.seen) ? shared : cachedScan(order);
  if (known) return known;
  const fresh = await scanAfresh(order);
  cacheScan(order, fresh);
  return fresh;
}

export async function scanSource(order: ScanOrder): Promise<Scan> {
  const key = JSON.stringify(order);
  made.set(key, scanned(order, made.get(key)));
  return (await made.get(key)!).scan;
}

const NOT_AN_AGENT = /(^|\/)(venv|site-packages)\/|\.config\.\w+$/;

/** Whether a folder has TypeScript or JavaScript that could be an agent's. */
function hasSource(dir: string): boolean {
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
