import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { CannotCheck } from '../model/error.js';
import type { JsonObject } from '../model/json.js';
import { readText } from '../value/files.js';
import { isObject } from '../value/json.js';
import { messageOf } from '../value/text.js';

export const FORMAT_VERSION = 1;

export function damaged(shown: string, cause: string, remedy: string): CannotCheck {
  return new CannotCheck('stored-file-damaged', `${shown} cannot be read: ${cause}. ${remedy}`);
}

/** A fixture or an approval, or `undefined` if there is none. `remedy` says how to write it again. */
export function readStored(file: string, shown: string, remedy: string): JsonObject | undefined {
  if (!existsSync(file)) return undefined;
  let text = '';
  let stored: unknown;
  try {
    stored = JSON.parse((text = readText(file)));
  } catch (error) {
    // The parser's own message quotes the file.
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : messageOf(error);
    throw damaged(shown, /^(<{7}|>{7})/m.test(text) ? 'it holds merge-conflict markers' : cause, remedy);
  }
  if (!isObject(stored) || typeof stored.version !== 'number' || stored.version < 1)
    throw damaged(shown, 'it has no format version', remedy);
  if (stored.version > FORMAT_VERSION) {
    throw new CannotCheck(
      'stored-file-newer',
      `${shown} has format version ${stored.version}, and this deskcheck reads ${FORMAT_VERSION}. Upgrade deskcheck.`,
    );
  }
  return stored;
}

/** Writes the whole file or leaves the old one. */
export function writeWhole(file: string, shown: string, text: string): void {
  const draft = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, text);
    renameSync(draft, file);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new CannotCheck('write-failed', `${shown} cannot be written: ${messageOf(error).split(',')[0]}`);
  }
}

export function writeStored(file: string, shown: string, value: object): void {
  writeWhole(file, shown, `${JSON.stringify(value, null, 2)}\n`);
}

/** What `read` gives, or `undefined` for a damaged file that is about to be replaced. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CannotCheck && error.code === 'stored-file-damaged') return undefined;
    throw error;
  }
}
