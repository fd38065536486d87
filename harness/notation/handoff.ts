import type { Spec, Wording } from '../model/contract.js';

/** Whether the package is what a receiving agent is given. */
export function isForReceiver({ handoff }: Pick<Spec, 'handoff'>): boolean {
  return handoff.package !== undefined && 'receiver' in handoff.package;
}

/** The wording that speaks of the handoff, which is all but the receipts. */
export function handoffWording({ wording }: Pick<Spec, 'wording'>): [string, Wording][] {
  return Object.entries(wording).filter(([, { source }]) => !('receipt' in source));
}
