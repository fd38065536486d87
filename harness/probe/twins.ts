import { isFunctionWord } from '../guess/speech.js';
import { unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import { leavesOf } from '../json/values.js';
import { shows, tokensOf } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import type { RunRequest } from '../model/run.js';
import { toolReturning } from '../notation/results.js';
import { altered, withReplies, type Subject } from './alter.js';
import type { Following } from './follow.js';
import type { Lab } from './lab.js';
import { otherValue } from './other-value.js';
import { fieldsCarrying, fieldsShowing } from './showing.js';

/** How many keys are tried as the source of another. Arguments and `set` values are all tried. */
const MOST_KEYS = 12;

/** What came before a key and may have led to it, the likeliest first. */
function earlierThan(lab: Lab, { fact, version }: Subject): Subject[] {
  const step = version.steps[0]!;
  const earlier = lab.subjects.filter((other) => other.fact !== fact && other.version.steps[0]! <= step).reverse();
  const isSaid = (other: Subject): boolean => ['argument', 'set'].includes(other.version.origin.kind);
  const reads = lab.base.trace.steps[step]?.reads ?? [];
  const rank = (other: Subject): number =>
    Number(!shows(version.value, other.version.value)) * 1000 +
    Number(!reads.includes(other.fact.path[0]!)) * 100 +
    other.fact.path.length;
  const keys = earlier.filter((other) => !isSaid(other)).map((other) => ({ other, rank: rank(other) }));
  keys.sort((a, b) => a.rank - b.rank);
  return [...earlier.filter(isSaid), ...keys.slice(0, MOST_KEYS).map(({ other }) => other)];
}

/** Replays that alter what the key may have been made from: a reply, a random draw, or an earlier input. */
function sourcesOf(lab: Lab, { version }: Subject, inputs: Subject[]): RunRequest[] {
  const replies = lab.base.exchanges.flatMap(({ reply }) =>
    leavesOf(reply.json ?? reply.text).map((leaf) => leaf.value),
  );
  return [
    ...unique(replies)
      .filter((value) => typeof value !== 'boolean' && shows(version.value, value))
      .map((value) => withReplies(lab.request, value, otherValue(value, 'all'))),
    { ...lab.request, seed: 1 },
    ...inputs.flatMap((input) => lab.candidates(input).map((to) => altered(lab.request, input, to))),
  ];
}

/** A result, or a store that is replaced whole, is altered only when its step ends, and that step may have used the value. */
function mayBeUsedAtOnce(lab: Lab, { fact, version }: Subject): boolean {
  const step = version.steps[0]!;
  if (version.origin.kind !== 'tool' || !(lab.bench.spec.agent.store ?? toolReturning(fact.name))) return false;
  const { handoffStep = Infinity, steps } = lab.base.trace;
  const isMadeWith = (other: Subject): boolean =>
    other.fact !== fact &&
    !other.fact.tool &&
    other.version.steps[0] === step &&
    shows(other.version.value, version.value);
  return step >= handoffStep || steps[step]!.exchanges.length > 0 || lab.subjects.some(isMadeWith);
}

/**
 * A second look at a key that the package shows but does not follow. The handoff may derive it again or use a copy,
 * and then both move when their common source does.
 */
export async function followTwins(lab: Lab, subject: Subject, scope: string): Promise<Following | undefined> {
  const { fact, version } = subject;
  const shown = fieldsShowing(lab.base.fields, version.value, scope);
  if (fact.tool || typeof version.value === 'boolean') return undefined;
  if (shown.length === 0) return followPieces(lab, subject, scope);
  const step = version.steps[0]!;
  const earlier = earlierThan(lab, subject);
  const inputs = earlier.filter((other) => other.version.origin.kind !== 'tool');
  const carried = async (request: RunRequest, to?: Scalar): Promise<Following | undefined> => {
    const replay = await lab.replay(request);
    const rewritten = replay?.facts.get(fact.name)?.versions.find((other) => other.steps[0] === step)?.value;
    const value = to ?? (fact.held.includes(version) ? replay?.heldValue(fact.name) : rewritten);
    if (!replay || value === undefined || value === version.value) return undefined;
    const fields = fieldsCarrying(lab.moves(replay, scope), version.value, value);
    return { extent: fields.length > 0 ? 'whole' : 'none', fields, replay };
  };

  let isIndependent = false;
  for (const request of sourcesOf(lab, subject, inputs)) {
    const following = await carried(request);
    if (following?.extent === 'whole') return following;
    isIndependent ||= following !== undefined;
  }
  if (isIndependent) return undefined;

  // No input changes the key, so its value is fixed in the agent's own data.
  const to = otherValue(version.value, 'all');
  for (const copy of earlier.filter((other) => other.version.value === version.value && !other.fact.tool)) {
    const following = await carried(altered(lab.request, copy, to), to);
    if (following?.extent === 'whole') return following;
  }
  for (const other of earlier) {
    const replays = await Promise.all(lab.candidates(other).map((value) => lab.alter(other, value)));
    const hides = replays.some(
      (replay) => replay && shown.every((field) => !shows(replay.fields.get(field), version.value)),
    );
    const isStuck = other.fact.tool && other.version.steps.includes(step) && replays.every((replay) => !replay);
    if (!hides && !isStuck) continue;
    const doubt = `the package shows it, but no other valid value of ${other.fact.name} is known to prove that with`;
    return { extent: 'unknown', fields: shown, doubt };
  }
  if (!mayBeUsedAtOnce(lab, subject)) return undefined;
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
async function followPieces(lab: Lab, subject: Subject, scope: string): Promise<Following | undefined> {
  const { fact, version } = subject;
  if (!fact.held.includes(version) || piecesOf(lab.base.fields, version.value, scope).length === 0) return undefined;
  const inputs = earlierThan(lab, subject).filter((other) => other.version.origin.kind !== 'tool');
  for (const request of sourcesOf(lab, subject, inputs)) {
    const replay = await lab.replay(request);
    const value = replay?.heldValue(fact.name);
    if (!replay || value === undefined || value === version.value) continue;
    const fields = piecesOf(replay.fields, value, scope);
    if (fields.length > 0) return { extent: 'whole', fields, replay };
  }
  return undefined;
}
