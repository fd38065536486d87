import { closeSync, openSync, readSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';

const scratch = Buffer.allocUnsafe(1 << 20);
let lastPause = 0;

/** Reads without the thread pool, which would cost more than parsing does when the files are small. */
async function* stored(path: string): AsyncGenerator<Buffer> {
  const file = openSync(path, 'r');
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
  }
}

async function* unzipped(path: string): AsyncGenerator<Buffer> {
  async function* copies(): AsyncGenerator<Buffer> {
    for await (const chunk of stored(path)) yield Buffer.from(chunk);
  }
  // A failure destroys the last stream, and so reaches whoever reads it.
  yield* pipeline(Readable.from(copies(), { highWaterMark: 1 }), createGunzip({ chunkSize: 1 << 18 }), () => {});
}

function wideEncoding([first, second]: Buffer): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : undefined;
}

/** A file's bytes, unzipped and with UTF-16 turned into UTF-8. A chunk is good only until the next is asked for. */
export async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  let decode: ((chunk: Buffer) => Buffer) | undefined;
  for await (const chunk of /\.gz$/i.test(path) ? unzipped(path) : stored(path)) {
    if (!decode) {
      const encoding = wideEncoding(chunk);
      const decoder = encoding && new TextDecoder(encoding);
      decode = (bytes) => (decoder ? Buffer.from(decoder.decode(bytes, { stream: true })) : bytes);
    }
    yield decode(chunk);
  }
}

/** Whether a file whose name does not say so starts as a JSON object, or a list of them, does. */
export async function startsAsJson(path: string): Promise<boolean> {
  for await (const chunk of bytesOf(path)) return /^[\s[]*\{\s*"/.test(chunk.toString('utf8', 0, 200));
  return false;
}
