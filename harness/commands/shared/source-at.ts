import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { CannotCheck } from '../../model/error.js';

export function sourceAt(cwd: string, dir: string): string {
  if (!existsSync(resolve(cwd, dir))) throw new CannotCheck('no-source', `There is no folder ${dir}.`);
  return resolve(cwd, dir);
}
