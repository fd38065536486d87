import type { Contract } from '../model/contract.js';
import type { MutantResult } from '../model/report.js';
import type { Runner } from '../model/run.js';

/** One way to break the agent while it runs. The user's files are never touched. */
export interface Mutant extends Omit<MutantResult, 'status' | 'killedBy'> {
  /** The broken agent. It calls `reached` when the break makes a difference to a run. */
  wrap(runner: Runner, reached: () => void): Runner;
}

export function remedyIn(section: keyof Contract, value: string): Pick<Mutant, 'section' | 'remedy'> {
  return { section, remedy: `${section}: ${value}` };
}
