// A replay costs as much as the session is large, so where there are many values, one replay alters a group of them.
import { groupBy } from '../json/lists.js';
import { memoize } from '../json/memoize.js';
import { isUnder } from '../json/path.js';
import { same } from '../json/values.js';
import { timesShown } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import { isAtOutlet } from '../notation/effects.js';
import { hasScreen } from '../notation/handoff.js';
import { altered, type Subject } from './alter.js';
import type { Version } from './facts.js';
import type { Flow } from './follow.js';
import { withoutIndexes } from './list-indexes.js';
import { distantValues, otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';
import type { Move, Replayer } from './replayer.js';
import { carries } from './showing.js';

/** Up to this many values are altered one at a time. */
export const FEW = 24;
const SMALLEST_GROUP = 3;
/** A longer text is altered alone, since it would seem to carry every short value that it happens to hold. */
const LONGEST_IN_GROUP = 200;

type Found = Map<Version, Flow>;

function alterAll(replayer: Replayer, group: Subject[], values: Scalar[]): Promise<Outcome | undefined> {
  let { steps } = replayer.request;
  const edits = group.flatMap((subject, at) => {
    const request = altered({ ...replayer.request, steps, edits: [] }, subject, values[at]!);
    if (subject.fact.tool) steps = request.steps;
    return request.edits!;
  });
  return replayer.replay({ ...replayer.request, steps, edits: [...(replayer.request.edits ?? []), ...edits] });
}

/**
 * Notes the values that arrive. Equal values cannot be told apart, so they count only if as many arrive as were
 * altered.
 */
function noteCarried(replayer: Replayer, group: Subject[], replay: Outcome, scope: string, found: Found): void {
  const moves = replayer.moves(replay, scope);
  const exact = groupBy(moves, ({ before }) => before);
  const byValue = groupBy(group, ({ version }) => version.value);
  // Such a field, as a summary is, may hold any of the values.
  const texts = moves.filter(({ before }) => !byValue.has(before!)).slice(0, FEW);
  for (const equals of byValue.values()) {
    const from = equals[0]!.version.value;
    const to = otherValue(from, 'all');
    const copied = exact.get(from)?.filter(({ after }) => after === to) ?? [];
    const carriers = (among: Move[]): Move[] => among.filter((move) => carries(move, from, to));
    const carrying =
      copied.length < equals.length ? carriers(moves) : equals.length > 1 ? copied : [...copied, ...carriers(texts)];
    const times = carrying.reduce(
      (sum, { before, after }) => sum + Math.max(1, timesShown(after, to) - timesShown(before, to)),
      0,
    );
    if (times < equals.length) continue;
    const fields = carrying.map((move) => move.field);
    for (const { version } of equals) found.set(version, { extent: 'whole', fields, replay });
  }
}

/** Whether a replay differs from the first run only in the values that were altered. */
function changesNothingElse(replayer: Replayer, group: Subject[], replay: Outcome | undefined, scope: string): boolean {
  if (!replay || replayer.steadyMoves(replay, scope).length > 0) return false;
  const names = new Set(group.map(({ fact }) => fact.name));
  const others = (outcome: Outcome): unknown[] =>
    [...outcome.facts.keys()].flatMap((name) => (names.has(name) ? [] : [name, outcome.heldValue(name)]));
  const asked = ({ requests }: Outcome): unknown[] =>
    requests.flatMap((effect) => (isAtOutlet(effect) ? [] : [effect.target, effect.payload]));
  return same(others(replay), others(replayer.base)) && same(asked(replay), asked(replayer.base));
}

/** Alters a group of values in one replay. If that settles none of them, tries each half. */
async function testGroup(replayer: Replayer, group: Subject[], scope: string, found: Found): Promise<void> {
  if (group.length < SMALLEST_GROUP) return;
  const near = group.map(({ version }) => otherValue(version.value, 'all'));
  const replay = await alterAll(replayer, group, near);
  if (changesNothingElse(replayer, group, replay, scope)) {
    const far = (side: number): Scalar[] =>
      group.map(({ version }, at) => distantValues(version.value)[side] ?? near[at]!);
    const replays = await Promise.all([0, 1].map((side) => alterAll(replayer, group, far(side))));
    if (replays.every((other) => changesNothingElse(replayer, group, other, scope))) {
      for (const { version } of group) found.set(version, { extent: 'none', fields: [], isInert: true });
      return;
    }
  }
  if (replay) noteCarried(replayer, group, replay, scope, found);
  const rest = group.filter(({ version }) => !found.has(version));
  // Sorting keeps equal values in one half, since they can only be counted together. It also tends to part a value from
  // its altered form, which may be another member's value and would then be taken for that one.
  rest.sort(
    (a, b) =>
      Number(String(a.version.value) > String(b.version.value)) -
      Number(String(a.version.value) < String(b.version.value)),
  );
  const half = Math.ceil(rest.length / 2);
  const groups = rest.length < group.length ? [rest] : [rest.slice(0, half), rest.slice(half)];
  await Promise.all(groups.map((next) => testGroup(replayer, next, scope, found)));
}

/** What altering them together shows of these values. Those that it leaves out have to be altered alone. */
export async function flowsInGroup(replayer: Replayer, subjects: Subject[], scope: string): Promise<Found> {
  const found: Found = new Map();
  const group = subjects.filter(({ version }) => String(version.value).length <= LONGEST_IN_GROUP);
  if (group.length > FEW) await testGroup(replayer, group, scope, found);
  return found;
}

const copies = new WeakMap<Replayer, (areArguments: boolean) => Promise<Found>>();

/** The keys, or the arguments, that the package spells. No two are equal, as it could not be told which of them arrived. */
function spelt({ base }: Replayer, areArguments: boolean): Subject[] {
  const text = [...base.fields.values()].join('\n');
  const held = [...base.facts.values()]
    .filter(
      ({ name, tool, held }) => Boolean(tool) === areArguments && held.length > 0 && withoutIndexes(name) === name,
    )
    .map((fact) => ({ fact, version: fact.held[0]! }));
  return [...groupBy(held, ({ version }) => version.value)]
    .filter(([value, equals]) => equals.length === 1 && typeof value !== 'boolean' && text.includes(String(value)))
    .map(([, [subject]]) => subject!);
}

/** The fields that copy a value, if it is one of many and its group shows that. */
export async function copiedInGroup(replayer: Replayer, subject: Subject, scope: string): Promise<Flow | undefined> {
  // Whether the screen follows a value is read from a replay in which nothing else was altered.
  if (replayer.subjects.length <= FEW || hasScreen(replayer.context.spec)) return undefined;
  if (!copies.has(replayer))
    copies.set(
      replayer,
      memoize((areArguments) => flowsInGroup(replayer, spelt(replayer, areArguments), '')),
    );
  const flow = (await copies.get(replayer)!(Boolean(subject.fact.tool))).get(subject.version);
  const fields = flow?.fields.filter((field) => isUnder(field, scope)) ?? [];
  return fields.length > 0 ? { ...flow!, fields } : undefined;
}
