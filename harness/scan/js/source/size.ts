import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { CannotCheck } from '../../../model/error.js';
import { LIMITS } from '../../../model/limits.js';
import { shownPath } from '../../../system/files.js';
import { readText, sourceFiles } from './disk.js';

const MEGABYTE = 1_000_000;

/** Bundles are committed under any name, and one can take minutes to walk. Most of a bundle is in very long lines. */
export function isMinified(path: string, text: string): boolean {
  if (!/\.[cm]?js$/.test(path)) return false;
  const packed = text.split('\n').filter((line) => line.length > 5000 && line.split(/[;{]/).length > 100);
  return packed.reduce((total, line) => total + line.length, 0) > text.length / 2;
}

const megabytesIn = (paths: string[]): number =>
  paths.reduce((total, path) => total + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0) / MEGABYTE;

/** Refuses a folder whose syntax trees would not fit in memory, before any is built. */
export function checkSize(cwd: string, dir = '.'): void {
  const paths = sourceFiles(resolve(cwd, dir));
  if (megabytesIn(paths) <= LIMITS.sourceMegabytes) return;
  // A file that cannot be read is reported by the scan.
  const parsed = paths.filter((path) => {
    const text = readText(path);
    return text !== undefined && !isMinified(path, text);
  });
  const size = megabytesIn(parsed);
  if (size <= LIMITS.sourceMegabytes) return;
  throw new CannotCheck(
    'too-large',
    `The folder ${shownPath(cwd, resolve(cwd, dir)) || '.'} has ${Math.ceil(size)} MB of source in ${parsed.length} files, ` +
      `and a scan reads at most ${LIMITS.sourceMegabytes} MB. Run deskcheck in the agent's own package, or give its folder to \`scan\` or \`init\`.`,
  );
}
