import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const HOME = dirname(createRequire(import.meta.url).resolve('deskcheck/package.json'));

/** A file of deskcheck's own. A thread or a child runs with no loader, so it is the built file even from source. */
export function ownFile(path: string): string {
  return join(HOME, path);
}

export function ownVersion(): string {
  return (JSON.parse(readFileSync(ownFile('package.json'), 'utf8')) as { version: string }).version;
}
