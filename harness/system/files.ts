import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { CannotCheck } from '../model/error.js';
import { LIMITS } from '../model/limits.js';
import { messageOf } from '../text/messages.js';
import { decodeText } from './encoding.js';
import { noteInput } from './inputs.js';

export const CONFLICT = 'it holds merge-conflict markers';
export const TOO_DEEP = 'it is nested too deeply';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of its path is a file, not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ELOOP: 'it is a link to itself',
  ENAMETOOLONG: 'its name is too long',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is larger than the system allows',
};

/** A path as reports show it: relative, with forward slashes. */
export function shownPath(cwd: string, file: string): string {
  return relative(cwd, file).split(sep).join('/');
}

/** Why a file could not be read or written, without this machine's paths. */
export function fileCause(error: unknown): string {
  const { code = '', syscall } = Object(error) as NodeJS.ErrnoException;
  return CAUSES[code] ?? (syscall ? messageOf(error).split(',')[0]! : messageOf(error));
}

/** Why a file of this size is not read, if it is not. */
export function sizeCause(bytes: number): string | undefined {
  const { fileMegabytes } = LIMITS;
  return bytes > fileMegabytes * 2 ** 20 ? `it is larger than the limit of ${fileMegabytes} MB` : undefined;
}

/** A text file as people save it: with or without a byte order mark, in UTF-8, UTF-16 or Windows-1252, with any line ending. */
export function readText(file: string): string {
  // Vitest's vm pools give this module a copy of `node:fs`, whose calls watch mode cannot see.
  noteInput({ kind: 'read', path: resolve(file) });
  const stat = statSync(file);
  // A pipe would be waited on for ever.
  const cause = stat.isFile() ? sizeCause(stat.size) : stat.isDirectory() ? CAUSES.EISDIR : 'it is a pipe or a device';
  if (cause) throw new Error(cause);
  return decodeText(readFileSync(file)).replace(/\r\n?/g, '\n');
}

/** The line at which a merge left a conflict. A prompt may teach a model the look-alike that begins with `SEARCH`. */
export function conflictLine(text: string): number | undefined {
  const start = text.includes('<<<<<<<') ? text.search(/^<{7}(?! SEARCH$)( .*)?$/m) : -1;
  return start >= 0 && /^>{7}( .*)?$/m.test(text.slice(start)) ? text.slice(0, start).split('\n').length : undefined;
}

/** What a parser's complaint means to whoever wrote the file. */
export function syntaxCause({ text, location }: { text: string; location?: { lineText: string } | null }): string {
  if (text.startsWith('Maximum call stack')) return TOO_DEEP;
  // A module's first line may have code of ours before it.
  if (/(?:^|;)([<=>|])\1{6}( |$)/.test(location?.lineText ?? '')) return CONFLICT;
  // The word that the parser stumbled on may be a secret, or a part of one.
  return text.replace(
    /(?<=\b(?:but found|Unexpected|Syntax error|Invalid \w+) )["'](.*[\p{L}\p{N}].*)["']/su,
    (_, word: string) => (/^(\\?["'`])/.test(word) ? 'a string' : /^\d/.test(word) ? 'a number' : 'a word'),
  );
}

/** A file that says what an agent does. Both sides of a conflict would be taken for part of it. */
export function readProjectFile(path: string, cwd: string): string {
  const unreadable = (place: string, cause: string): CannotCheck =>
    new CannotCheck('project-unreadable', `${shownPath(cwd, path)}${place} cannot be read: ${cause}.`);
  let text: string;
  try {
    text = readText(path);
  } catch (error) {
    throw unreadable('', fileCause(error));
  }
  const line = conflictLine(text);
  if (line) throw unreadable(`:${line}`, CONFLICT);
  return text;
}

export function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return (words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
}

/** The repository that a project is one package of, or else the project. */
export function repositoryOf(root: string): string {
  const above = ['..', '../..', '../../..'].map((path) => resolve(root, path));
  return existsSync(resolve(root, '.git')) ? root : (above.find((dir) => existsSync(resolve(dir, '.git'))) ?? root);
}

/** Removes all but the newest files of a cache's folder. */
export function keepNewest(folder: string, most: number): void {
  const files = readdirSync(folder).map((name) => join(folder, name));
  if (files.length <= most) return;
  const aged = files.map((file) => ({ file, time: statSync(file).mtimeMs })).sort((a, b) => b.time - a.time);
  for (const { file } of aged.slice(most)) rmSync(file, { force: true });
}
