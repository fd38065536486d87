import { unique } from '../json/lists.js';
import { pathText } from '../json/path.js';
import type { Reveal, Spec, Wording } from '../model/contract.js';

/** Whether the package is what a receiving agent is given. */
export function isForReceiver({ handoff }: Pick<Spec, 'handoff'>): boolean {
  return handoff.outlets.some((outlet) => 'receiver' in outlet);
}

/** The functions that the desk's outlets name, each as `module#name`. */
export function outletCalls({ handoff }: Pick<Spec, 'handoff'>): string[] {
  return unique(handoff.outlets.flatMap((outlet) => ('call' in outlet ? outlet.call : [])));
}

/** The addresses, functions and tables by which the contract names the desk. */
export function deskName({ handoff }: Pick<Spec, 'handoff'>): string {
  return handoff.outlets
    .flatMap((outlet) =>
      'request' in outlet
        ? outlet.request
        : 'call' in outlet
          ? outlet.call
          : 'standIn' in outlet
            ? outlet.standIn
            : 'table' in outlet
              ? outlet.table
              : [],
    )
    .join(' ');
}

/** An entry of `reveals`, with the most characters that it may show if it says so. */
export function revealOf(reveal: Reveal): { field: string; characters?: number } {
  return typeof reveal === 'object' && 'field' in reveal
    ? { ...reveal, field: pathText(reveal.field) }
    : { field: pathText(reveal) };
}

/** The wording that speaks of the handoff, which is all but the receipts. */
export function handoffWording({ wording }: Pick<Spec, 'wording'>): [string, Wording][] {
  return Object.entries(wording).filter(([, { source }]) => !('receipt' in source));
}

/** Whether a model may reword it. A tool's result goes to the model, not to the customer. */
export function isRephrased({ source, rephrased = 'result' in source }: Wording): boolean {
  return rephrased;
}

/** Whether the contract says what the desk sees, in either way. */
export function hasScreen({ handoff }: Pick<Spec, 'handoff'>): boolean {
  return handoff.screen !== undefined || handoff.returnedScreen !== undefined;
}
