import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Guards } from '../../child/guards/index.js';
import { CACHE, type Setup } from '../../protocol.js';

const DIGEST_LENGTH = 64;

export const digestOf = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

/** Bytes that are kept between checks. Each entry starts with their digest, so that a damaged one is made again. */
export async function cached(
  { setup, guards }: { setup: Setup; guards: Guards },
  name: string,
  make: () => Promise<Uint8Array | string>,
): Promise<Buffer> {
  const file = digestOf(name);
  const entry = setup.cache && existsSync(join(setup.cache, file)) && readFileSync(join(setup.cache, file));
  const kept = entry && entry.subarray(DIGEST_LENGTH);
  if (kept && entry.toString('latin1', 0, DIGEST_LENGTH) === digestOf(kept)) return kept;
  const bytes = Buffer.from(await make());
  // Only the parent may write outside the scratch folder, and it takes the file from here.
  guards.overlay.unguarded(() => {
    mkdirSync(join(setup.scratch, CACHE), { recursive: true });
    writeFileSync(join(setup.scratch, CACHE, file), Buffer.concat([Buffer.from(digestOf(bytes)), bytes]));
  });
  return bytes;
}
