import { shows } from '../match/shows.js';
import type { Effect } from '../model/effect.js';
import type { Json, Scalar } from '../model/json.js';
import { spokenIn, urlOf } from '../notation/effects.js';
import { sessionAfter } from './facts.js';
import { fieldsOf, type Outcome } from './outcome.js';

export const SPEECH = 'what is spoken';
export const SCREEN = 'the screen';
/** Named apart, as a package that leaks nothing does not clear a screen that is not made from it. */
const RETURNED_SCREEN = 'the screen that the transfer returns';
export const SCREENS = [SCREEN, RETURNED_SCREEN];
export const NAMES = "the package's field names";
/** Starts the name of a field that the desk was sent, and that a later effect replaced. */
export const EARLIER_PACKAGE = /^earlier package\.\d+(\.|$)/;

/** The part of an effect that an output is. */
export interface Source {
  effect: Effect;
  /** A field of its payload, `url`, or `headers.` and a name. Empty for the whole effect. */
  part: string;
}

interface Outputs {
  texts: Map<string, Scalar>;
  sources: Map<string, Source>;
}

const known = new WeakMap<Outcome, Outputs>();

/** Each string, number and boolean that an effect carries. */
export function partsOf(effect: Effect): Map<string, Scalar> {
  const parts = fieldsOf(effect.payload, ['body']);
  if (effect.kind === 'request') parts.set('url', urlOf(effect));
  if (effect.kind === 'file') parts.set('name', effect.target);
  return fieldsOf(effect.headers, ['headers'], parts);
}

export const hasValue = (effect: Effect, value: Scalar): boolean =>
  [...partsOf(effect).values()].some((text) => shows(text, value));

function collect({ fields, trace }: Outcome): Outputs {
  const asked = trace.steps.flatMap((step) => step.asked || []);
  const texts = new Map<string, Scalar>([
    ...fields,
    [NAMES, [...fields.keys()].join(' ')],
    [trace.isScreenReturned ? RETURNED_SCREEN : SCREEN, trace.screen ?? ''],
    [SPEECH, [...asked, ...spokenIn(trace), ...Object.values(trace.wording).flat()].join('\n')],
  ]);
  const sources = new Map<string, Source>();
  const inPackage = new Set(fields.values());
  for (const [field, value] of fieldsOf(trace.delivery?.parts, ['earlier package']))
    if (!inPackage.has(value)) texts.set(field, value);
  for (const value of fieldsOf(trace.delivery?.parts).values()) inPackage.add(value);
  const counts = new Map<string, number>();
  for (const effect of trace.ledger) {
    if (effect.kind === 'speech' || effect.kind === 'route') continue;
    // A replay may alter the URL, so an effect is matched with its like by its stub and its turn.
    const kind = `${effect.kind} ${effect.entry ?? effect.target}`;
    const name = `${kind}.${counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind)}`;
    const parts: [string, Scalar][] =
      effect.desk && effect.kind !== 'result'
        ? [...partsOf(effect)].filter(([, value]) => !inPackage.has(value))
        : [
            [
              '',
              `${effect.kind === 'request' ? effect.target : ''} ${JSON.stringify([effect.payload, effect.headers])}`,
            ],
          ];
    for (const [part, text] of parts) {
      texts.set(`${name}.${part}`, text);
      sources.set(`${name}.${part}`, { effect, part });
    }
  }
  return { texts, sources };
}

const outputs = (outcome: Outcome): Outputs => known.get(outcome) ?? known.set(outcome, collect(outcome)).get(outcome)!;

/** All that leaves a run: the package by its fields, the screen, speech, and the rest of the ledger. */
export function outputsOf(outcome: Outcome): Map<string, Scalar> {
  return outputs(outcome).texts;
}

/** Where an output is in the ledger, unless it is the package, the screen or speech. */
export function sourceOf(outcome: Outcome, output: string): Source | undefined {
  return outputs(outcome).sources.get(output);
}

/** Whether the desk or the customer may get an output. A secret is looked for in the others only as it stands. */
export function isForPeople(outcome: Outcome, output: string): boolean {
  return sourceOf(outcome, output)?.part !== '';
}

/** What a fixture keeps that the desk does not see. */
export function recordsOf({ trace }: Outcome): Json {
  const step = trace.handoffStep ?? trace.steps.length;
  return { session: { ...sessionAfter(trace, step - 1), ...trace.tables }, result: trace.steps[step]?.result ?? null };
}
