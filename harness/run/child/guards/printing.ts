import fs from 'node:fs';
import { patch } from './patch.js';

/** Gives `onPrint` what would be written to the standard streams. Fast loggers write to their descriptors directly. */
export function catchPrinting(onPrint: (text: string) => void): void {
  const take = ([data, ...rest]: unknown[]): number => {
    const bytes = Buffer.from(data as string);
    onPrint(bytes.toString());
    const done = rest.at(-1);
    if (typeof done === 'function') process.nextTick(done, null, bytes.length);
    return bytes.length;
  };
  for (const stream of [process.stdout, process.stderr])
    patch(
      stream,
      'write',
      () =>
        (...args) =>
          take(args) >= 0,
    );
  for (const name of ['write', 'writeSync'])
    patch(
      fs,
      name,
      (original) =>
        (fd, ...args) =>
          fd === 1 || fd === 2 ? take(args) : original(fd, ...args),
    );
}
