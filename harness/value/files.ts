import { readFileSync } from 'node:fs';
import { relative, sep } from 'node:path';

/** A path as reports show it: relative, with forward slashes. */
export function shownPath(cwd: string, file: string): string {
  return relative(cwd, file).split(sep).join('/');
}

/** A text file as people save it: with or without a byte order mark, in UTF-8 or UTF-16, with any line ending. */
export function readText(file: string): string {
  const bytes = readFileSync(file);
  const marks: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };
  return new TextDecoder(marks[bytes.toString('hex', 0, 2)] ?? 'utf-8').decode(bytes).replace(/\r\n?/g, '\n');
}

export function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return (words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
}
