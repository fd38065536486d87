import { unique } from '../../json/lists.js';
import type { CallStep } from '../../model/contract.js';
import type { Subject } from '../../probe/alter.js';
import type { Lab } from '../../probe/lab.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import { handoffReads } from '../../probe/loss.js';
import { fieldsShowing } from '../../probe/showing.js';

const branches = new WeakMap<Lab, string>();

/**
 * What a run shows of the branch that its handoff took: the tool, the keys that it read, and the value of each flag among
 * them that is no field of the package. Such a flag was read only to decide something.
 */
export function branchOf(lab: Lab): string {
  if (!branches.has(lab)) {
    const { base } = lab;
    const step = base.request.steps[base.trace.handoffStep ?? -1] as CallStep | undefined;
    const reads = handoffReads(lab).map((key) => {
      const value = base.heldValue(key);
      return typeof value === 'boolean' && !base.fields.has(key) ? `${key}=${value}` : key;
    });
    branches.set(lab, [step?.tool, ...reads].join(' '));
  }
  return branches.get(lab)!;
}

/** The names of the package's fields. */
export function shapeOf({ base }: Lab): string[] {
  return unique([...base.fields.keys()].map(withoutIndexes));
}

export function accountKey(lab: Lab, { fact, version: { value, origin } }: Subject): string {
  const showing = fieldsShowing(lab.base.fields, value);
  return JSON.stringify([branchOf(lab), shapeOf(lab), fact.name, value, origin, showing]);
}

export function wordingKey(lab: Lab, quoted: Subject[]): string {
  const values = quoted.map(({ fact, version }) => [fact.name, version.value]);
  return JSON.stringify([branchOf(lab), lab.base.trace.wording, values]);
}

/** Where the package went, what else the handoff called, and what the model and the customer were told. */
export function refusalKey(lab: Lab): string {
  const { steps, handoffStep, delivery } = lab.base.trace;
  if (delivery?.entry === undefined) return '';
  const told = steps
    .slice(handoffStep)
    .map(({ result, spoken, exchanges }) => [result, spoken, exchanges.map(({ entry }) => entry)]);
  return JSON.stringify([branchOf(lab), delivery.entry, delivery.refused, delivery.late, told]);
}

export function screenKey(lab: Lab, answering: string[]): string {
  return JSON.stringify([shapeOf(lab), unique(answering.map(withoutIndexes))]);
}
