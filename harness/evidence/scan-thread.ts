import { parentPort } from 'node:worker_threads';
import { frameworkScans } from '../frameworks/index.js';
import type { Scanned } from '../scan/js/cache.js';
import { scan } from '../scan/js/index.js';
import type { ScanOrder } from '../scan/js/request.js';
import { watching } from '../scan/js/source/disk.js';

parentPort!.on('message', (order: ScanOrder) => {
  const [found, seen] = watching(() => scan({ ...order, frameworks: frameworkScans }));
  parentPort!.postMessage({ scan: found, seen } satisfies Scanned);
});
