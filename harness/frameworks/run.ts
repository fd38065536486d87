import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { FrameworkName } from '../model/contract.js';
import { ownFile } from '../system/home.js';

/** The URL of a framework's run entry, which only the child imports. */
export function runEntry(name: FrameworkName): string | undefined {
  const entry = ownFile(`dist/frameworks/${name}/run.js`);
  return existsSync(entry) ? pathToFileURL(entry).href : undefined;
}
