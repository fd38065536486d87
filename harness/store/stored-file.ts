import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isEmpty, isObject, isTooDeep } from '../json/values.js';
import { CannotCheck } from '../model/error.js';
import type { Json, JsonObject } from '../model/json.js';
import { LIMITS } from '../model/limits.js';
import type { Report } from '../model/report.js';
import { CONFLICT, fileCause, readText, sizeCause, TOO_DEEP } from '../system/files.js';
import { unwritable, writeTogether } from './write.js';

export { writeWhole } from './write.js';

export const FORMAT_VERSION = 1;

/** The fields of each kind of stored file, beside its version. */
export const FIELDS = {
  fixture: ['steps', 'session', 'origins', 'handoff'],
  approval: ['wording', 'questions'],
  baseline: ['known'],
};

/** Whether sound JSON is the user's own file, which only has the name of a stored one. */
function isUsers(stored: Json, fields: string[]): boolean {
  if (isEmpty(stored)) return false;
  const keys = Object.keys(isObject(stored) ? stored : [stored]).filter((key) => key !== 'version');
  return (
    keys.some((key) => !fields.includes(key)) && keys.filter((key) => fields.includes(key)).length * 2 <= fields.length
  );
}

/** The same for text that is not JSON. What was a stored file, and was cut short or badly merged, still opens as one. */
function isUsersText(text: string, fields: string[]): boolean {
  if (/^[\s\0]*$/.test(text) || /^(<{7}|>{7})/m.test(text)) return false;
  const first = [...text.matchAll(/"([^"\n]*)"\s*:/g)].find(([, key]) => key !== 'version')?.[1];
  return first === undefined ? !text.trimStart().startsWith('{') : !fields.includes(first);
}

function inTheWay(shown: string, kind: string): CannotCheck {
  const cause = `deskcheck keeps its ${kind} there, and did not write this file, so it is left as it is`;
  return new CannotCheck('stored-file-foreign', `${shown} is in the way: ${cause}. Move or remove it.`);
}

export function damaged(shown: string, cause: string, remedy: string): CannotCheck {
  return new CannotCheck('stored-file-damaged', `${shown} cannot be read: ${cause}. ${remedy}`);
}

/** A stored file, or `undefined` if there is none. `remedy` says how to write it again. */
export function readStored(
  file: string,
  shown: string,
  kind: keyof typeof FIELDS,
  remedy: string,
): JsonObject | undefined {
  let text = '';
  let stored: Json;
  try {
    stored = JSON.parse((text = readText(file)));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    if (isUsersText(text, FIELDS[kind])) throw inTheWay(shown, kind);
    // The parser's own message quotes the file.
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : fileCause(error);
    throw damaged(shown, /^(<{7}|>{7})/m.test(text) ? CONFLICT : cause, remedy);
  }
  const isNewer = isObject(stored) && typeof stored.version === 'number' && stored.version > FORMAT_VERSION;
  if (!isNewer && !isTooDeep(stored, 2 * LIMITS.nesting) && isUsers(stored, FIELDS[kind])) throw inTheWay(shown, kind);
  if (!isObject(stored) || typeof stored.version !== 'number' || stored.version < 1)
    throw damaged(shown, 'it has no format version', remedy);
  if (isNewer) {
    throw new CannotCheck(
      'stored-file-newer',
      `${shown} has format version ${stored.version}, and this deskcheck reads ${FORMAT_VERSION}. Upgrade deskcheck.`,
    );
  }
  // A fixture holds values at the limit, a few levels down.
  if (isTooDeep(stored, 2 * LIMITS.nesting)) throw damaged(shown, TOO_DEEP, remedy);
  return stored;
}

/** Writes fixtures or approvals: all of them, or none. */
export function writeStored(files: { file: string; shown: string; value: object }[]): void {
  const texts = files.map(({ file, shown, value }) => ({ file, shown, text: `${JSON.stringify(value, null, 2)}\n` }));
  for (const { shown, text } of texts) {
    // It could not be read again.
    const cause = sizeCause(Buffer.byteLength(text));
    if (cause) throw unwritable(shown, cause);
  }
  writeTogether(texts);
}

/** Lists apart those of a report's changed files that were removed. */
export function noteRemoved(report: Report, cwd: string): void {
  for (const part of [report, ...(report.contracts ?? [])]) {
    const removed = part.changed?.filter((file) => !existsSync(resolve(cwd, file))) ?? [];
    if (removed.length > 0) part.removed = removed;
  }
}

function unless<T>(codes: string[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CannotCheck && codes.includes(error.code)) return undefined;
    throw error;
  }
}

/** What `read` gives, or `undefined` for a damaged file that is about to be replaced. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  return unless(['stored-file-damaged'], read);
}

/** What `read` gives, or `undefined` for a file that may be another tool's. */
export function ifOurs<T>(read: () => T): T | undefined {
  return unless(['stored-file-damaged', 'stored-file-foreign'], read);
}
