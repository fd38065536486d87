import fs from 'node:fs';
import { basename } from 'node:path';
import { ENV_FILE } from '../../../guess/env-file.js';

// Taken before the guard replaces them.
const { closeSync, openSync, readSync, realpathSync, statSync } = fs;
const realPath = realpathSync.native;

const [NAME, START, EXEMPT] = [new RegExp(ENV_FILE.name), new RegExp(ENV_FILE.start), new RegExp(ENV_FILE.exempt)];
const known = new Map<string, boolean>();

function holdsVariables(path: string): boolean {
  try {
    if (!statSync(path).isFile()) return false;
    if (NAME.test(basename(realPath(path)))) return true;
    const [file, start] = [openSync(path, 'r'), Buffer.alloc(ENV_FILE.bytes)];
    try {
      return START.test(start.toString('utf8', 0, readSync(file, start)));
    } finally {
      closeSync(file);
    }
  } catch {
    // The agent meets the same error when it opens the file.
    return false;
  }
}

/** Whether one of the user's real files holds environment variables. No run changes those, so each is looked at once. */
export function isEnvFile(path: string): boolean {
  if (NAME.test(basename(path))) return true;
  if (EXEMPT.test(path)) return false;
  if (!known.has(path)) known.set(path, holdsVariables(path));
  return known.get(path)!;
}
