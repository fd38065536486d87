import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CannotCheck } from '../model/error.js';
import { fileCause } from './files.js';

export function noScratch(error: unknown): CannotCheck {
  const fix = 'Make room there, or name another in TMPDIR.';
  return new CannotCheck(
    'write-failed',
    `The temporary folder ${tmpdir()} cannot be written: ${fileCause(error)}. ${fix}`,
  );
}

/** A new temporary folder. A full disk is found now, or the first tool to run would be blamed for it. */
export function makeScratch(): string {
  let folder: string | undefined;
  try {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'deskcheck-')));
    writeFileSync(join(folder, 'room'), ' ');
    return folder;
  } catch (error) {
    if (folder) rmSync(folder, { recursive: true, force: true });
    throw noScratch(error);
  }
}
