import { packageAt, packageInRequest } from '../json/embedded.js';
import type { Spec } from '../model/contract.js';
import type { Json, Scalar } from '../model/json.js';
import { matchesTarget } from '../notation/target.js';
import { sessionAfter } from './facts.js';
import { fieldsOf, type Outcome } from './outcome.js';

export const SPEECH = 'what is spoken';
export const SCREEN = 'the screen';
export const NAMES = "the package's field names";
/** Starts the name of a field in a package that a later one replaced. */
export const EARLIER = /^earlier package \d+(\.|$)/;

function earlierPackages({ handoff }: Spec, { request, trace }: Outcome): Json[] {
  const source = handoff.package;
  const first = request.steps.findIndex((step) => 'tool' in step && handoff.tools.includes(step.tool));
  if (!source || !trace.delivery) return [];
  return trace.steps.slice(0, trace.delivery.step).flatMap(({ result, exchanges }, at) => {
    const step = request.steps[at]!;
    if (at < first) return [];
    if ('request' in source)
      return exchanges.flatMap(({ target, body }) =>
        matchesTarget(source.request, target) ? [packageInRequest(target, body, source.path) ?? null] : [],
      );
    const handsOff = 'tool' in step && handoff.tools.includes(step.tool);
    return handsOff && 'result' in source ? [packageAt(result, source.result) ?? null] : [];
  });
}

/** All that the desk sees and the customer hears. */
export function outputsOf(spec: Spec, outcome: Outcome): Map<string, Scalar> {
  const { fields, trace } = outcome;
  const spoken = [
    ...trace.steps.flatMap(({ asked, spoken }) => (asked ? [asked, ...spoken] : spoken)),
    ...Object.values(trace.wording).flat(),
  ];
  return new Map([
    ...fields,
    ...earlierPackages(spec, outcome).flatMap((sent, at) => [...fieldsOf(sent, [`earlier package ${at + 1}`])]),
    [NAMES, [...fields.keys()].join(' ')],
    [SCREEN, trace.screen ?? ''],
    [SPEECH, spoken.join('\n')],
  ]);
}

/** What a fixture keeps that the desk does not see. */
export function recordsOf({ trace }: Outcome): Json {
  const step = trace.handoffStep ?? trace.steps.length;
  return { session: sessionAfter(trace, step - 1), result: trace.steps[step]?.result ?? null };
}
