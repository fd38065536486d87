import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { fileCause, readText as readFile } from '../../../system/files.js';
import { listDataFiles, listPromptFiles, listSourceFiles } from './files.js';

/** Every disk operation that a scan uses. A cached scan is valid as long as each gives the same result. */
const QUESTIONS = {
  /** The text, or why a file that is there cannot be read. */
  text(path: string): string | { cause: string } | undefined {
    try {
      return readFile(path);
    } catch (error) {
      return existsSync(path) && !statSync(path).isDirectory() ? { cause: fileCause(error) } : undefined;
    }
  },
  isFile(path: string): boolean {
    try {
      return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
    } catch {
      return false;
    }
  },
  sourceFiles: listSourceFiles,
  promptFiles: listPromptFiles,
  dataFiles: listDataFiles,
};

type Questions = typeof QUESTIONS;

/** The digest of each answer, by `question path`. */
export type Seen = Map<string, string>;

let seen: Seen | undefined;

function digestOf(answer: ReturnType<Questions[keyof Questions]>): string {
  if (typeof answer !== 'string' && !Array.isArray(answer)) return JSON.stringify(answer ?? null);
  return createHash('sha256')
    .update(typeof answer === 'string' ? answer : answer.join('\0'))
    .digest('base64');
}

function ask<Name extends keyof Questions>(question: Name, path: string): ReturnType<Questions[Name]> {
  const answer = QUESTIONS[question](path);
  const [key, digest] = [`${question} ${path}`, digestOf(answer)];
  // If a file changed between two reads in one scan, no digest is right, so the scan must not be reused.
  seen?.set(key, (seen.get(key) ?? digest) === digest ? digest : 'changing');
  return answer as ReturnType<Questions[Name]>;
}

export const readSource = (path: string): ReturnType<Questions['text']> => ask('text', path);
export const isFile = (path: string): boolean => ask('isFile', path);
export const sourceFiles = (dir: string): string[] => ask('sourceFiles', dir);
export const promptFiles = (dir: string): string[] => ask('promptFiles', dir);
export const dataFiles = (dir: string): string[] => ask('dataFiles', dir);

export function readText(path: string): string | undefined {
  const text = readSource(path);
  return typeof text === 'string' ? text : undefined;
}

/** Does a scan, and gives what it saw of the disk. */
export function watching<T>(work: () => T): [T, Seen] {
  seen = new Map();
  try {
    return [work(), seen];
  } finally {
    seen = undefined;
  }
}

export function isUnchanged(before: Seen): boolean {
  for (const [key, digest] of before) {
    const gap = key.indexOf(' ');
    if (digestOf(QUESTIONS[key.slice(0, gap) as keyof Questions](key.slice(gap + 1))) !== digest) return false;
  }
  return true;
}
