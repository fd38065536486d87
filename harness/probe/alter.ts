import type { Backend, Step } from '../model/contract.js';
import type { JsonObject, Scalar } from '../model/json.js';
import type { RunRequest } from '../model/run.js';
import { mapLeaves } from '../value/json.js';
import { withValue } from '../value/path.js';
import type { Fact, Version } from './facts.js';

/** One version of one fact: the unit that a replay alters. */
export interface Subject {
  fact: Fact;
  version: Version;
}

export function withArgument(step: Step, path: string[], value: Scalar): Step {
  return 'tool' in step ? { ...step, args: withValue(step.args, path, value) as JsonObject } : step;
}

/** The run in which the subject has another value. */
export function altered(request: RunRequest, { fact, version }: Subject, to: Scalar): RunRequest {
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
