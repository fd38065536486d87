import { realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

/** Whether the way from a folder to a file under it goes through a link back to where it has already been. */
export function goesRound(folder: string, file: string): boolean {
  const parts = relative(folder, file).split(sep);
  const passed = [realpathSync(folder)];
  if (realpathSync(file) === join(passed[0]!, ...parts)) return false;
  for (const part of parts.slice(0, -1)) {
    const real = realpathSync(join(passed.at(-1)!, part));
    if (passed.some((earlier) => join(earlier, sep).startsWith(join(real, sep)))) return true;
    passed.push(real);
  }
  return false;
}
