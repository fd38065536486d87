import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Scan } from '../../model/scan.js';
import { keepNewest } from '../../system/files.js';
import { ownFile } from '../../system/home.js';
import type { ScanOrder } from './request.js';
import { isUnchanged, type Seen } from './source/disk.js';
import { cacheFolder } from './thread.js';

/** An entry is overwritten when its files change, so only entries of deleted agents and old versions pile up. */
const MOST_ENTRIES = 200;
const DIGEST_BYTES = 32;

export interface Scanned {
  scan: Scan;
  seen: Seen;
}

const digestOf = (data: string | Buffer): Buffer => createHash('sha256').update(data).digest();

let scanner: string | undefined;

function entryFor(order: ScanOrder): string | undefined {
  const folder = cacheFolder(order.cwd);
  const { version } = createRequire(import.meta.url)('ts-morph/package.json') as { version: string };
  scanner ??= [readFileSync(ownFile('dist/build-id'), 'utf8'), version, process.version].join();
  return folder && join(folder, digestOf(JSON.stringify([scanner, order])).toString('hex'));
}

/** The cached scan for this order, if every file that it read or looked for is unchanged. */
export function cachedScan(order: ScanOrder): Scanned | undefined {
  try {
    const bytes = readFileSync(entryFor(order)!);
    const body = bytes.subarray(DIGEST_BYTES);
    if (!digestOf(body).equals(bytes.subarray(0, DIGEST_BYTES))) return undefined;
    const scanned = deserialize(body) as Scanned;
    return isUnchanged(scanned.seen) ? scanned : undefined;
  } catch {
    return undefined;
  }
}

export function cacheScan(order: ScanOrder, scanned: Scanned): void {
  try {
    const entry = entryFor(order);
    if (!entry) return;
    const body = serialize(scanned);
    mkdirSync(dirname(entry), { recursive: true });
    // An entry that is torn by a kill or by another run fails its digest.
    writeFileSync(entry, Buffer.concat([digestOf(body), body]));
    keepNewest(dirname(entry), MOST_ENTRIES);
  } catch {
    // A cache that cannot be written costs only time.
  }
}
