import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { relative, sep } from 'node:path';

/** A path as reports show it: relative, with forward slashes. */
export function shownPath(cwd: string, file: string): string {
  return relative(cwd, file).split(sep).join('/');
}

/** A text file as people save it: with or without a byte order mark, in UTF-8, UTF-16 or Windows-1252, with any line ending. */
export function readText(file: string): string {
  const bytes = readFileSync(file);
  const marks: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };
  const encoding = marks[bytes.toString('hex', 0, 2)] ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  // Streaming avoids a shortcut in some versions of Node, which reads Windows-1252 as Latin-1.
  return new TextDecoder(encoding).decode(bytes, { stream: true }).replace(/\r\n?/g, '\n');
}

export function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return (words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
}
