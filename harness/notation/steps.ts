import type { CallStep } from '../model/contract.js';
import type { Trace } from '../model/run.js';

/** What a step says of how its call is made, beside the tool and the arguments. */
export function mannerOf({ confirm, skill }: CallStep): Pick<CallStep, 'confirm' | 'skill'> {
  return { ...(confirm !== undefined && { confirm }), ...(skill !== undefined && { skill }) };
}

/** How many writes the engine refused in a run. */
export function refusedWrites({ steps }: Trace): number {
  return steps.flatMap(({ refused = [] }) => refused).filter(({ access }) => access === 'write').length;
}
