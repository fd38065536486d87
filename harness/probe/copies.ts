import { isFiller } from '../guess/keys.js';
import { withValue } from '../json/path.js';
import { leavesOf } from '../json/values.js';
import { withSecretReplaced } from '../match/redact.js';
import type { Json, Scalar } from '../model/json.js';
import type { RunRequest } from '../model/run.js';
import { spokenIn } from '../notation/effects.js';
import { wordsOf } from '../text/words.js';
import { altered, type Subject } from './alter.js';
import { otherValue } from './other-value.js';
import { fieldsOf, type Outcome } from './outcome.js';
import { ownWordsOf } from './own-words.js';
import { movesBetween, type Replayer } from './replayer.js';

/** One place that holds a secret's value, as a function that changes a run to put another value there. */
export type Place = (request: RunRequest, to: Scalar) => RunRequest;

interface Candidate {
  path: string[];
  place: Place;
}

const MOST_CANDIDATES = 12;

/**
 * Whether a value is too distinctive to equal another by chance. It needs a digit, as a word such as a city can recur.
 */
export function isUnmistakable(value: Scalar): boolean {
  return String(value).length >= 8 && /\d/.test(String(value));
}

/** Whether two paths end in names for one thing, as `pin` and `customer.stored_pin` do. */
export function isNamedAlike(a: string[], b: string[]): boolean {
  const [first, second] = [a, b].map((path) => wordsOf(path.at(-1) ?? '').filter((word) => !isFiller(word)));
  return first!.some((word) => !/^\d+$/.test(word) && second!.includes(word));
}

const typedAs = (model: Scalar, to: Scalar): Scalar => (typeof model === 'number' ? Number(to) : String(to));

function placeOf(subject: Subject): Place {
  return (request, to) => altered(request, subject, typedAs(subject.version.value, to));
}

function placesInReplies(replayer: Replayer, value: Scalar): Candidate[] {
  return Object.entries(replayer.request.backend).flatMap(([entry, { json, text }]): Candidate[] => {
    const replacing = (path: string[], next: (to: Scalar) => Json): Candidate => ({
      path,
      place: (request, to) =>
        withValue(request as unknown as Json, ['backend', entry, ...path], next(to)) as unknown as RunRequest,
    });
    if (text?.includes(String(value))) return [replacing(['text'], (to) => text.replaceAll(String(value), String(to)))];
    return leavesOf(json, ['json'])
      .filter((leaf) => String(leaf.value) === String(value))
      .map((leaf) => replacing(leaf.path, (to) => typedAs(leaf.value, to)));
  });
}

/** Each place where the agent's own source or data spells a value. */
export function placesInSource({ context }: Replayer, value: Scalar): Place[] {
  return context.known.spellingsOf(value).map((spelling) => (request, to) => ({
    ...request,
    literals: [...(request.literals ?? []), { ...spelling, from: String(value), to: String(to) }],
  }));
}

function behaviourOf({ trace }: Outcome): Map<string, Scalar> {
  const steps = trace.steps.map(({ result = null, writes }, at) => ({ result, writes, spoken: spokenIn(trace, at) }));
  return fieldsOf({ steps, failed: trace.failure !== undefined });
}

export function withAll(request: RunRequest, places: Place[], to: Scalar): RunRequest {
  return places.reduce((next, place) => place(next, to), request);
}

/**
 * The places that hold the secret itself, and not its value by chance: where it came from, what it is compared with,
 * what is named like it, and the customer's words that gave it. `isMatched` says that altering them all keeps a comparison true.
 */
export async function copiesOfSecret(
  replayer: Replayer,
  secret: Subject,
): Promise<{ places: Place[]; isMatched: boolean }> {
  const { value, steps } = secret.version;
  const to = otherValue(value, /\d/.test(String(value)) ? 'digits' : 'all');
  const candidates = [
    ...replayer.subjects
      .filter(({ version }) => version !== secret.version && String(version.value) === String(value))
      .map((other) => ({ path: other.fact.path, place: placeOf(other) })),
    ...placesInReplies(replayer, value),
    ...placesInSource(replayer, value).map((place) => ({ path: [], place })),
  ].slice(0, MOST_CANDIDATES);
  const run = (places: Place[]): Promise<Outcome> => replayer.run(withAll(replayer.request, places, to));
  const places = [placeOf(secret)];
  const others: Candidate[] = [];
  for (const candidate of candidates) {
    const versions = secret.fact.tool ? [] : (await run([candidate.place])).facts.get(secret.fact.name)?.versions;
    const isSource = versions?.some((other) => other.steps[0] === steps[0] && String(other.value) === String(to));
    if (isSource) places.push(candidate.place);
    else others.push(candidate);
  }

  const upset = movesBetween(behaviourOf(replayer.base), behaviourOf(await run(places)));
  const copies: Place[] = [];
  let isMatched = false;
  for (const { path, place } of others) {
    const both = behaviourOf(await run([...places, place]));
    const isCompared = upset.some(({ field, before, after }) =>
      after === undefined ? both.has(field) : both.get(field) === before,
    );
    isMatched ||= isCompared;
    if (isCompared || isUnmistakable(value) || isNamedAlike(path, secret.fact.path)) copies.push(place);
  }
  const words = ownWordsOf(replayer, secret).map(
    (subject): Place =>
      (request, other) =>
        altered(request, subject, withSecretReplaced(String(subject.version.value), value, other)),
  );
  return { places: [...words, ...places, ...copies], isMatched };
}
