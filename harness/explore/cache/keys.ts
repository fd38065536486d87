import { unique } from '../../json/lists.js';
import type { CallStep } from '../../model/contract.js';
import type { Subject } from '../../probe/alter.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import { handoffReads } from '../../probe/loss.js';
import { deskEffects } from '../../probe/refusal.js';
import type { Replayer } from '../../probe/replayer.js';
import { fieldsShowing } from '../../probe/showing.js';

const branches = new WeakMap<Replayer, string>();

/**
 * What a run shows of the branch that its handoff took: the tool, the keys that it read, and the value of each flag among
 * them that is no field of the package. Such a flag was read only to decide something.
 */
export function branchOf(replayer: Replayer): string {
  if (!branches.has(replayer)) {
    const { base } = replayer;
    const step = base.request.steps[base.trace.handoffStep ?? -1] as CallStep | undefined;
    const reads = handoffReads(replayer).map((key) => {
      const value = base.heldValue(key);
      return typeof value === 'boolean' && !base.fields.has(key) ? `${key}=${value}` : key;
    });
    branches.set(replayer, [step?.tool, ...reads].join(' '));
  }
  return branches.get(replayer)!;
}

/** The names of the package's fields. */
export function shapeOf({ base }: Replayer): string[] {
  return unique([...base.fields.keys()].map(withoutIndexes));
}

export function accountKey(replayer: Replayer, { fact, version: { value, origin } }: Subject): string {
  const showing = fieldsShowing(replayer.base.fields, value);
  return JSON.stringify([branchOf(replayer), shapeOf(replayer), fact.name, value, origin, showing]);
}

export function wordingKey(replayer: Replayer, quoted: Subject[]): string {
  const values = quoted.map(({ fact, version }) => [fact.name, version.value]);
  return JSON.stringify([branchOf(replayer), replayer.base.trace.wording, values]);
}

/** Where the package went, what else the handoff called, and what the model and the customer were told. */
export function refusalKey(replayer: Replayer): string {
  const { trace, request } = replayer.base;
  const { handoffStep = Infinity } = trace;
  const earlier = deskEffects(replayer).filter(({ step }) => step < handoffStep);
  const savers = unique(
    earlier.map(({ step, entry, refused }) => `${Object(request.steps[step]).tool} ${entry} ${refused}`),
  );
  const done = trace.ledger
    .filter(({ step, kind }) => step >= handoffStep && kind !== 'print')
    .map(({ entry, refused, late, payload }) => (entry === undefined ? payload : [entry, refused, late]));
  return JSON.stringify([branchOf(replayer), savers.sort(), done]);
}

export function screenKey(replayer: Replayer, answering: string[]): string {
  return JSON.stringify([shapeOf(replayer), unique(answering.map(withoutIndexes))]);
}
