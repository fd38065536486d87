import type { Script, WrittenStep } from '../../model/contract.js';
import type { PathEvidence, Variation } from '../../model/evidence.js';
import type { OtherIdentity } from '../../model/run.js';
import { readSteps } from '../../notation/journey.js';
import type { Outcome } from '../../probe/outcome.js';
import type { Replayer } from '../../probe/replayer.js';

/** A written journey that delivers a package, and that is run again in other ways. */
export interface Varied {
  replayer: Replayer;
  path: PathEvidence;
  /** A script as a finding shows it. */
  show(script: Script): Variation['shownBy'];
}

export function scriptOf({ replayer: { request } }: Varied, steps: readonly WrittenStep[]): Script {
  return { start: request.start, backend: request.backend, ...readSteps(steps) };
}

/** Runs the steps one after another, with no other customer. Absent if the run fails or delivers nothing. */
export async function inTurn({ replayer }: Varied, script: Script): Promise<Outcome | undefined> {
  const outcome = await replayer.replay({ ...script, overlap: undefined });
  return outcome?.delivered ? outcome : undefined;
}

export function overlapping({ replayer }: Varied, script: Script, identity?: OtherIdentity): Promise<Outcome> {
  return replayer.run({ ...script, plays: { ...script.overlap, identity } });
}

/** The list without each item that the fault does not need. The last stays. */
export async function shortened<T>(items: readonly T[], hasFault: (fewer: T[]) => Promise<unknown>): Promise<T[]> {
  let kept = [...items];
  for (let at = kept.length - 2; at >= 0; at--) if (await hasFault(kept.toSpliced(at, 1))) kept = kept.toSpliced(at, 1);
  return kept;
}
