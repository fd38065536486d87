import { withValue } from '../json/path.js';
import { mapLeaves } from '../json/values.js';
import { findReference } from '../match/said.js';
import type { Backend, Step } from '../model/contract.js';
import type { JsonObject, Scalar } from '../model/json.js';
import type { RunRequest } from '../model/run.js';
import { escapeRegExp } from '../text/patterns.js';
import type { Fact, Version } from './facts.js';

/** One version of one fact: the unit that a replay alters. */
export interface Subject {
  fact: Fact;
  version: Version;
}

export function withArgument(step: Step, path: string[], value: Scalar): Step {
  return 'tool' in step ? { ...step, args: withValue(step.args, path, value) as JsonObject } : step;
}

/** What the model passes on, the customer said. A route may send their words where it drops the call. */
function withOtherWords(steps: Step[], { value, origin, steps: given }: Version, to: Scalar): Step[] {
  if ((origin.kind !== 'argument' && origin.kind !== 'set') || typeof value === 'boolean') return steps;
  if (!steps.some((step) => 'customer' in step)) return steps;
  const characters = [...String(value)].filter((char) => !/[\s-]/.test(char)).map(escapeRegExp);
  const said = new RegExp(`(?<![\\p{L}\\p{N}])${characters.join('[\\s-]*') || '(?!)'}(?![\\p{L}\\p{N}])`, 'giu');
  const reworded = (text: string): string => {
    const spelt = text.search(said) < 0 && characters.length > 2 ? findReference(text, String(value)) : undefined;
    return spelt ? `${text.slice(0, spelt.start)}${to}${text.slice(spelt.end)}` : text.replace(said, () => String(to));
  };
  return steps.map((step, at) =>
    'customer' in step && at < given.at(-1)! ? { ...step, customer: reworded(step.customer) } : step,
  );
}

/** The run in which the subject has another value. */
export function altered(given: RunRequest, { fact, version }: Subject, to: Scalar): RunRequest {
  const request = { ...given, steps: withOtherWords(given.steps, version, to) };
  if (fact.tool) {
    const steps = request.steps.map((step, at) =>
      version.steps.includes(at) ? withArgument(step, fact.path, to) : step,
    );
    return { ...request, steps };
  }
  const step = version.steps[0]!;
  // A value that one step both writes and clears must still be altered in that step.
  const until = version.until === step ? step + 1 : version.until;
  return { ...request, edits: [...(request.edits ?? []), { step, until, path: fact.path, from: version.value, to }] };
}

/** The run in which every backend reply says `to` where it said `from`. */
export function withReplies(request: RunRequest, from: Scalar, to: Scalar): RunRequest {
  const swap = (leaf: Scalar): Scalar => {
    if (String(leaf) !== String(from)) return leaf;
    return typeof leaf === 'number' ? Number(to) : String(to);
  };
  const replies = Object.entries(request.backend).map(([entry, reply]) => {
    const { json, text } = reply;
    return [entry, { ...reply, json: json && mapLeaves(json, swap), text: text?.replaceAll(String(from), String(to)) }];
  });
  return { ...request, backend: Object.fromEntries(replies) as Backend };
}
