import { resolve } from 'node:path';
import type { Place } from '../../model/scan.js';
import { readText } from '../../system/files.js';

/** Adds to each place the text of its line, which names a setting wherever it is moved to. */
export function withWritten<T extends Place>(places: T[], cwd: string): (T & { written: string })[] {
  const files = new Map<string, string[]>();
  const linesOf = (file: string): string[] =>
    files.get(file) ?? files.set(file, readText(resolve(cwd, file)).split(/\r\n?|\n/)).get(file)!;
  return places.map((place) => ({ ...place, written: linesOf(place.file)[place.line - 1]?.trim() ?? '' }));
}
