import { parentPort } from 'node:worker_threads';
import { frameworkScans } from '../frameworks/scan.js';
import { scan } from '../scan/index.js';
import type { ScanOrder } from './source.js';

parentPort!.on('message', (order: ScanOrder) =>
  parentPort!.postMessage(scan({ ...order, frameworks: frameworkScans })),
);
