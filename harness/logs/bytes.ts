import { closeSync, openSync, readSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { asciiCompatible } from '../system/encoding.js';

/** The last file's buffer. Two audits may run at once, so one that is in use is not here. */
let spare: Buffer | undefined;
let lastPause = 0;

/** Reads without the thread pool, which would cost more than parsing does when the files are small. */
async function* stored(path: string): AsyncGenerator<Buffer> {
  const file = openSync(path, 'r');
  const scratch = spare ?? Buffer.allocUnsafe(1 << 20);
  spare = undefined;
  try {
    for (let length; (length = readSync(file, scratch)) > 0;) {
      yield scratch.subarray(0, length);
      if (performance.now() - lastPause < 50) continue;
      // Ctrl-C is only heard between turns of the event loop.
      await setImmediate();
      lastPause = performance.now();
    }
  } finally {
    closeSync(file);
    spare = scratch;
  }
}

async function* unzipped(path: string): AsyncGenerator<Buffer> {
  async function* copies(): AsyncGenerator<Buffer> {
    for await (const chunk of stored(path)) yield Buffer.from(chunk);
  }
  // A failure destroys the last stream, and so reaches whoever reads it.
  yield* pipeline(Readable.from(copies(), { highWaterMark: 1 }), createGunzip({ chunkSize: 1 << 18 }), () => {});
}

/** A file's bytes, unzipped and with UTF-16 turned into UTF-8. A chunk is good only until the next is asked for. */
export function bytesOf(path: string): AsyncGenerator<Buffer> {
  return asciiCompatible(/\.gz$/i.test(path) ? unzipped(path) : stored(path));
}

/** Whether a file starts with a JSON object or a list of them, for files whose name gives no format. */
export async function startsAsJson(path: string): Promise<boolean> {
  for await (const chunk of bytesOf(path)) return /^[\s[]*\{\s*"/.test(chunk.toString('utf8', 0, 200));
  return false;
}
