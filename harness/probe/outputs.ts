import type { Json, Scalar } from '../model/json.js';
import { sessionAfter } from './facts.js';
import { fieldsOf, type Outcome } from './outcome.js';

export const SPEECH = 'what is spoken';
export const SCREEN = 'the screen';
export const NAMES = "the package's field names";
/** Starts the name of a field in a package that was sent before or after the delivered one. */
export const OTHER_PACKAGE = /^other package \d+(\.|$)/;

/** All that the desk sees and the customer hears. */
export function outputsOf(outcome: Outcome): Map<string, Scalar> {
  const { fields, trace } = outcome;
  const spoken = [
    ...trace.steps.flatMap(({ asked, spoken }) => (asked ? [asked, ...spoken] : spoken)),
    ...(trace.others?.spoken ?? []),
    ...Object.values(trace.wording).flat(),
  ];
  return new Map([
    ...fields,
    ...(trace.others?.packages ?? []).flatMap((sent, at) => [...fieldsOf(sent, [`other package ${at + 1}`])]),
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
