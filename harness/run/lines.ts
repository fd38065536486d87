import type { Readable } from 'node:stream';

/** Calls `onLine` with each complete line of a stream. */
export function readLines(stream: Readable, onLine: (line: string) => void): void {
  let partial = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop()!;
    lines.forEach((line) => onLine(line));
  });
}
