import { readdirSync, statSync, type BigIntStats } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileCause } from '../system/files.js';

export interface Input {
  path: string;
  /** It was named itself, and not found in a folder. */
  isNamed: boolean;
  /** Why it cannot be read. */
  error?: unknown;
}

/** The files at or under some paths, in order of name. Each comes once, however many names and links lead to it. */
export function* inputsAt(paths: readonly string[], cwd: string): Generator<Input> {
  const seen = new Set<string>();
  const named = new Set(paths.map((path) => resolve(cwd, path)));
  function* visit(path: string): Generator<Input> {
    const isNamed = named.has(path);
    let stat: BigIntStats;
    let names: string[] | undefined;
    try {
      stat = statSync(path, { bigint: true });
      // Some network drives number no file.
      const identity = stat.ino ? `${stat.dev}:${stat.ino}` : path;
      if (seen.has(identity)) return;
      seen.add(identity);
      if (stat.isDirectory()) names = readdirSync(path).sort();
    } catch (error) {
      if (isNamed || (error as NodeJS.ErrnoException).code !== 'ELOOP') yield { path, isNamed, error };
      return;
    }
    // A pipe that lies in a folder would be waited on for ever.
    if (!names && (isNamed || stat.isFile())) yield { path, isNamed };
    for (const name of names ?? [])
      if (!name.startsWith('.') && name !== 'node_modules') yield* visit(join(path, name));
  }
  for (const path of named) yield* visit(path);
}

const CAUSES: Record<string, string> = {
  Z_BUF_ERROR: 'the archive is cut short',
  Z_DATA_ERROR: 'the archive is damaged',
};

/** Why the system could not read a file. Any other error has no such cause. */
export function causeOf(error: unknown): string | undefined {
  const { code, errno } = error as NodeJS.ErrnoException;
  return errno === undefined || code === undefined ? undefined : (CAUSES[code] ?? fileCause(error));
}
