import { parentPort } from 'node:worker_threads';
import { frameworkScans } from '../frameworks/scan.js';
import { scan } from '../scan/index.js';
import { watching } from '../scan/source/disk.js';
import type { Scanned } from './scan-cache.js';
import type { ScanOrder } from './source.js';

parentPort!.on('message', (order: ScanOrder) => {
  const [found, seen] = watching(() => scan({ ...order, frameworks: frameworkScans }));
  parentPort!.postMessage({ scan: found, seen } satisfies Scanned);
});
