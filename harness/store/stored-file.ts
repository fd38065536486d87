import { CannotCheck } from '../model/error.js';
import type { JsonObject } from '../model/json.js';
import { LIMITS } from '../model/limits.js';
import { CONFLICT, fileCause, readText, sizeCause, TOO_DEEP } from '../value/files.js';
import { isObject, isTooDeep } from '../value/json.js';
import { unwritable, writeTogether } from './write.js';

export { writeWhole } from './write.js';

export const FORMAT_VERSION = 1;

export function damaged(shown: string, cause: string, remedy: string): CannotCheck {
  return new CannotCheck('stored-file-damaged', `${shown} cannot be read: ${cause}. ${remedy}`);
}

/** A fixture or an approval, or `undefined` if there is none. `remedy` says how to write it again. */
export function readStored(file: string, shown: string, remedy: string): JsonObject | undefined {
  let text = '';
  let stored: unknown;
  try {
    stored = JSON.parse((text = readText(file)));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    // The parser's own message quotes the file.
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : fileCause(error);
    throw damaged(shown, /^(<{7}|>{7})/m.test(text) ? CONFLICT : cause, remedy);
  }
  if (!isObject(stored) || typeof stored.version !== 'number' || stored.version < 1)
    throw damaged(shown, 'it has no format version', remedy);
  if (stored.version > FORMAT_VERSION) {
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

/** What `read` gives, or `undefined` for a damaged file that is about to be replaced. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CannotCheck && error.code === 'stored-file-damaged') return undefined;
    throw error;
  }
}
