import type { Place } from '../../../model/scan.js';
import type { Misreading } from './settings-types.js';

export function misreading({ file, line }: Place, what: string, effect: string, fix: string): Misreading {
  return { file, line, what, effect, fix };
}

/** For what the platform's documents disagree about, or only imply. */
export function doubtful(found: Misreading, isDoubtful = true): Misreading {
  return isDoubtful ? { ...found, isDoubtful } : found;
}
