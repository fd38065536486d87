import type { Spec } from '../model/contract.js';

/** Whether the package is what a receiving agent is given. */
export function isForReceiver({ handoff }: Pick<Spec, 'handoff'>): boolean {
  return handoff.package !== undefined && 'receiver' in handoff.package;
}
