// What a file or a listing holds, in a form that can be compared.
import { createHash } from 'node:crypto';
import fs from 'node:fs';

// Taken before they are replaced, so that these calls are not noted themselves.
const { readFileSync, statSync } = fs;

const MOST_HASHED_BYTES = 4 * 2 ** 20;

export interface FileState {
  /** While this is the same, the file need not be read again. */
  stamp: string;
  /** A file that is saved unchanged is no reason to run again. */
  contents: string;
}

export function fileState(path: string, known?: FileState): FileState {
  try {
    const stat = statSync(path, { throwIfNoEntry: false });
    if (!stat?.isFile()) return { stamp: '', contents: stat ? 'not a file' : 'missing' };
    const stamp = [stat.ino, stat.size, stat.mtimeMs, stat.ctimeMs].join();
    if (stamp === known?.stamp) return known;
    if (stat.size > MOST_HASHED_BYTES) return { stamp, contents: [stat.size, stat.mtimeMs].join() };
    return { stamp, contents: createHash('sha256').update(readFileSync(path)).digest('base64') };
  } catch {
    return { stamp: '', contents: 'unreadable' };
  }
}

export function listingState(found: string[]): string {
  return createHash('sha256').update(found.toSorted().join('\0')).digest('base64');
}
