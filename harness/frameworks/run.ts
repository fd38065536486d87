import { existsSync } from 'node:fs';
import type { FrameworkName } from '../model/contract.js';

/** The URL of a framework's run entry, which only the child imports. It is the built file, as the child's own is. */
export function runEntry(name: FrameworkName): string | undefined {
  const entry = new URL(`../../dist/frameworks/${name}/run.js`, import.meta.url);
  return existsSync(entry) ? entry.href : undefined;
}
