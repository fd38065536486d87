import { groupBy } from '../json/lists.js';
import { same } from '../json/values.js';
import { timesShown } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import { isAtOutlet } from '../notation/effects.js';
import { altered, type Subject } from './alter.js';
import { followCommonSource, piecesOf } from './common-source.js';
import type { Version } from './facts.js';
import { follow, type Flow } from './follow.js';
import { distantValues, otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { carries, fieldsShowing } from './showing.js';

/** Up to this many values are altered one at a time. */
const FEW = 24;
const SMALLEST_GROUP = 3;
/** A longer text is altered alone, since it would seem to carry every short value that it happens to hold. */
const LONGEST_IN_GROUP = 200;

type Found = Map<Version, Flow>;

function alterAll(replayer: Replayer, group: Subject[], values: Scalar[]): Promise<Outcome | undefined> {
  const edits = group.flatMap(
    (subject, at) => altered({ ...replayer.request, edits: [] }, subject, values[at]!).edits!,
  );
  return replayer.replay({ ...replayer.request, edits: [...(replayer.request.edits ?? []), ...edits] });
}

/**
 * Notes the values that arrive. Equal values cannot be told apart, so they count only if as many arrive as were
 * altered.
 */
function noteCarried(replayer: Replayer, group: Subject[], replay: Outcome, scope: string, found: Found): void {
  const moves = replayer.moves(replay, scope);
  const exact = groupBy(moves, ({ before }) => before);
  for (const equals of groupBy(group, ({ version }) => version.value).values()) {
    const from = equals[0]!.version.value;
    const to = otherValue(from, 'all');
    const copied = exact.get(from)?.filter(({ after }) => after === to) ?? [];
    const carrying = copied.length >= equals.length ? copied : moves.filter((move) => carries(move, from, to));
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

/** Follows each value. A replay costs as much as the session is large, so a large session is altered in groups. */
export async function followAll(replayer: Replayer, subjects: Subject[], scope = ''): Promise<Flow[]> {
  const found: Found = new Map();
  const keys = subjects.filter(({ fact, version }) => !fact.tool && String(version.value).length <= LONGEST_IN_GROUP);
  if (keys.length > FEW) await testGroup(replayer, keys, scope, found);
  // A value that moved nothing may still reach the package through a source that both share. That is worth testing only
  // if the package shows it, and it is too distinctive to be there by chance.
  const mayShareSource = ({ fact, version: { value } }: Subject): boolean =>
    (fact.path.length === 1 || String(value).length >= 4) &&
    typeof value !== 'boolean' &&
    [fieldsShowing, piecesOf].some((fieldsFor) => fieldsFor(replayer.base.fields, value, scope).length > 0);
  const bySource = new Map<Scalar, Promise<Flow>>();
  return Promise.all(
    subjects.map((subject) => {
      const { value } = subject.version;
      const known = found.get(subject.version);
      if (!known) return follow(replayer, subject, scope);
      if (!known.isInert) return known;
      if (!bySource.has(value) && mayShareSource(subject))
        bySource.set(
          value,
          followCommonSource(replayer, subject, scope).then((viaSource) => viaSource ?? known),
        );
      return bySource.get(value) ?? known;
    }),
  );
}
