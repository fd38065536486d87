import { isFunctionWord } from '../guess/speech.js';
import { unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import { leavesOf } from '../json/values.js';
import { shows, tokensOf } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import type { RunRequest } from '../model/run.js';
import { effectsOf } from '../notation/effects.js';
import { toolReturning } from '../notation/results.js';
import { altered, withReplies, type Subject } from './alter.js';
import { placesInSource } from './copies.js';
import type { Flow } from './follow.js';
import { otherValue } from './other-value.js';
import type { Replayer } from './replayer.js';
import { fieldsCarrying, fieldsShowing } from './showing.js';

/** How many keys are tried as the source of another. Arguments and `set` values are all tried. */
const MOST_KEYS = 12;

/** What came before a key and may have led to it, the likeliest first. */
function earlierThan(replayer: Replayer, { fact, version }: Subject): Subject[] {
  const step = version.steps[0]!;
  const earlier = replayer.subjects.filter((other) => other.fact !== fact && other.version.steps[0]! <= step).reverse();
  const isSaid = (other: Subject): boolean => ['argument', 'set'].includes(other.version.origin.kind);
  const reads = replayer.base.trace.steps[step]?.reads ?? [];
  const rank = (other: Subject): number =>
    Number(!shows(version.value, other.version.value)) * 1000 +
    Number(!reads.includes(other.fact.path[0]!)) * 100 +
    other.fact.path.length;
  const keys = earlier.filter((other) => !isSaid(other)).map((other) => ({ other, rank: rank(other) }));
  keys.sort((a, b) => a.rank - b.rank);
  return [...earlier.filter(isSaid), ...keys.slice(0, MOST_KEYS).map(({ other }) => other)];
}

/** Replays that alter what the key may have been made from: a reply, a random draw, or an earlier input. */
function sourcesOf(replayer: Replayer, { version }: Subject, inputs: Subject[]): RunRequest[] {
  const replies = replayer.base.requests.flatMap(({ reply }) =>
    leavesOf(reply!.json ?? reply!.text).map((leaf) => leaf.value),
  );
  return [
    ...unique(replies)
      .filter((value) => typeof value !== 'boolean' && shows(version.value, value))
      .map((value) => withReplies(replayer.request, value, otherValue(value, 'all'))),
    { ...replayer.request, seed: 1 },
    ...inputs.flatMap((input) => replayer.candidates(input).map((to) => altered(replayer.request, input, to))),
  ];
}

/**
 * Whether the value may have been used before a replay could alter it. A tool's result, and a store that is replaced
 * whole, can be altered only once their step has ended.
 */
function mayBeUsedAtOnce(replayer: Replayer, { fact, version }: Subject): boolean {
  const step = version.steps[0]!;
  if (version.origin.kind !== 'tool' || !(replayer.context.spec.agent.store ?? toolReturning(fact.name))) return false;
  const { trace } = replayer.base;
  const { handoffStep = Infinity } = trace;
  const isMadeWith = (other: Subject): boolean =>
    other.fact !== fact &&
    !other.fact.tool &&
    other.version.steps[0] === step &&
    shows(other.version.value, version.value);
  return step >= handoffStep || effectsOf(trace, 'request', step).length > 0 || replayer.subjects.some(isMadeWith);
}

/**
 * For a key that the package shows, though altering the key moves nothing. The handoff may derive the value again or
 * use a copy. Then altering their common source moves both the key and the field.
 */
export async function followCommonSource(
  replayer: Replayer,
  subject: Subject,
  scope: string,
): Promise<Flow | undefined> {
  const { fact, version } = subject;
  const shown = fieldsShowing(replayer.base.fields, version.value, scope);
  if (fact.tool || typeof version.value === 'boolean') return undefined;
  if (shown.length === 0) return followPieces(replayer, subject, scope);
  const step = version.steps[0]!;
  const earlier = earlierThan(replayer, subject);
  const inputs = earlier.filter((other) => other.version.origin.kind !== 'tool');
  const carried = async (request: RunRequest, to?: Scalar): Promise<Flow | undefined> => {
    const replay = await replayer.replay(request);
    const rewritten = replay?.facts.get(fact.name)?.versions.find((other) => other.steps[0] === step)?.value;
    const value = to ?? (fact.held.includes(version) ? replay?.heldValue(fact.name) : rewritten);
    if (!replay || value === undefined || value === version.value) return undefined;
    const fields = fieldsCarrying(replayer.moves(replay, scope), version.value, value);
    return { extent: fields.length > 0 ? 'whole' : 'none', fields, replay };
  };

  let isIndependent = false;
  for (const request of sourcesOf(replayer, subject, inputs)) {
    const flow = await carried(request);
    if (flow?.extent === 'whole') return flow;
    isIndependent ||= flow !== undefined;
  }
  // What the model sets was made from no other key, however alike the two are.
  if (isIndependent || version.origin.kind === 'set') return undefined;

  // No input changes the key, so its value is fixed in the agent's own data.
  const to = otherValue(version.value, 'all');
  for (const copy of earlier.filter((other) => other.version.value === version.value && !other.fact.tool)) {
    const flow = await carried(altered(replayer.request, copy, to), to);
    if (flow?.extent === 'whole') return flow;
  }
  for (const place of placesInSource(replayer, version.value)) {
    const flow = await carried(place(replayer.request, to));
    if (flow?.extent === 'whole') return flow;
  }
  for (const other of earlier) {
    const replays = await Promise.all(replayer.candidates(other).map((value) => replayer.alter(other, value)));
    const hides = replays.some(
      (replay) => replay && shown.every((field) => !shows(replay.fields.get(field), version.value)),
    );
    const isStuck = other.fact.tool && other.version.steps.includes(step) && replays.every((replay) => !replay);
    if (!hides && !isStuck) continue;
    const doubt = `the package shows it, but no other valid value of ${other.fact.name} is known to prove that with`;
    return { extent: 'unknown', fields: shown, doubt };
  }
  if (!mayBeUsedAtOnce(replayer, subject)) return undefined;
  return {
    extent: 'unknown',
    fields: shown,
    doubt: 'the package shows it, but it is used before a replay can alter it',
  };
}

/** The fields that each hold a piece of a text, if together they hold all of it but words such as "at" and "on". */
export function piecesOf(fields: Map<string, Scalar>, text: Scalar, scope: string): string[] {
  if (tokensOf(String(text)).length < 2) return [];
  const pieces = [...fields].filter(
    ([field, value]) => isUnder(field, scope) && typeof value !== 'boolean' && shows(text, value, true),
  );
  const held = new Set(pieces.flatMap(([, value]) => tokensOf(String(value))));
  const isWhole = tokensOf(String(text)).every((word) => held.has(word) || isFunctionWord(word));
  return isWhole && pieces.length > 1 ? pieces.map(([field]) => field) : [];
}

/** A label that is put together from values which each have a field, as a charge is from its merchant and amount. */
async function followPieces(replayer: Replayer, subject: Subject, scope: string): Promise<Flow | undefined> {
  const { fact, version } = subject;
  if (!fact.held.includes(version) || piecesOf(replayer.base.fields, version.value, scope).length === 0)
    return undefined;
  const inputs = earlierThan(replayer, subject).filter((other) => other.version.origin.kind !== 'tool');
  for (const request of sourcesOf(replayer, subject, inputs)) {
    const replay = await replayer.replay(request);
    const value = replay?.heldValue(fact.name);
    if (!replay || value === undefined || value === version.value) continue;
    const fields = piecesOf(replay.fields, value, scope);
    if (fields.length > 0) return { extent: 'whole', fields, replay };
  }
  return undefined;
}
