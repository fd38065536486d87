import type { Scan } from '../../model/scan.js';
import { areInputsWanted, noteInput } from '../../system/inputs.js';
import { cachedScan, cacheScan, type Scanned } from './cache.js';
import { isUnchanged } from './source/disk.js';
import { checkSize } from './source/size.js';
import { scanAfresh } from './thread.js';

export interface ScanOrder {
  /** The folder that paths in the order and in the result are relative to. */
  cwd: string;
  /** Scan every source file under this folder. The default is `cwd`. */
  dir?: string;
  /** Scan these modules and everything that they import, with the prompt files that they name, instead of a folder. */
  entries?: string[];
  /** Home-made stores, each as `module#export` or as the name of a variable, class or function. */
  stores?: string[];
  /** Only a run needs to know where a tool is handled. */
  skipsHandlers?: true;
}

/** The scans that this process has made or is making, so that contracts which share an agent share its scan. */
const made = new Map<string, Promise<Scanned>>();

async function scanned(order: ScanOrder, earlier: Promise<Scanned> | undefined): Promise<Scanned> {
  const shared = earlier && (await earlier.catch(() => undefined));
  const known = shared && isUnchanged(shared.seen) ? shared : cachedScan(order);
  if (known) return known;
  if (!order.entries) checkSize(order.cwd, order.dir);
  const fresh = await scanAfresh(order);
  cacheScan(order, fresh);
  // The scan read its files in another thread. Comparing them reads them in this one, where they are noted.
  if (areInputsWanted() && !isUnchanged(fresh.seen)) noteInput({ kind: 'outdated' });
  return fresh;
}

export async function scanSource(order: ScanOrder): Promise<Scan> {
  const key = JSON.stringify(order);
  made.set(key, scanned(order, made.get(key)));
  return (await made.get(key)!).scan;
}
