import { unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import { isEmpty } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import type { Subject } from './alter.js';
import { followCommonSource } from './common-source.js';
import { distantValues, otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { fieldsCarrying, fieldsNamedAfter, fieldsShowing, fieldsWithPart } from './showing.js';
import { swallowedBy } from './stubs.js';

/** How much of one value reaches the package, and in which fields. */
export interface Flow {
  extent: 'whole' | 'part' | 'influence' | 'none' | 'unknown';
  fields: string[];
  /** The replay that showed it. */
  replay?: Outcome;
  doubt?: string;
  /** Altering it changed nothing else at all. */
  isInert?: true;
}

interface Trial {
  to: Scalar;
  replay: Outcome;
}

async function trialsOf(replayer: Replayer, subject: Subject, values: Scalar[]): Promise<Trial[]> {
  const others = unique(values).filter((to) => to !== subject.version.value);
  const replays = await Promise.all(others.map((to) => replayer.alter(subject, to)));
  return others.flatMap((to, at) => (replays[at] ? [{ to, replay: replays[at] }] : []));
}

/** A question's `field` may hold a code in place of the value. It carries the fact if each value gives another code. */
function judgeNamed(replayer: Replayer, subject: Subject, trials: Trial[], scope: string): Flow | undefined {
  const members = replayer.context.known.members(subject.version.value);
  const valid = trials.filter(({ to }) => members.includes(to));
  const tried = valid.length > 0 ? valid : trials;
  const moved = tried.filter(({ replay }) => replayer.steadyMoves(replay, scope).length > 0);
  if (moved.length === 0) return undefined;
  const resultOf = ({ fields }: Outcome): Scalar[] =>
    [...fields].flatMap(([field, value]) => (isUnder(field, scope) ? [value] : []));
  const filled = tried.filter(({ replay }) => !isEmpty(resultOf(replay)));
  const proof = moved.find((trial) => filled.includes(trial));
  if (!proof)
    return { extent: 'unknown', fields: [scope], doubt: `${scope} is empty for every other value that was tried` };
  const results = [replayer.base, ...filled.map(({ replay }) => replay)].map((outcome) =>
    JSON.stringify(resultOf(outcome)),
  );
  return {
    extent: unique(results).length === results.length ? 'whole' : 'part',
    fields: [scope],
    replay: proof.replay,
  };
}

function judgeUnnamed(replayer: Replayer, { fact, version }: Subject, trials: Trial[]): Flow | undefined {
  const influenced: string[] = [];
  const questions = Object.entries(replayer.context.spec.questions).flatMap(([id, asked]) =>
    asked.fact === fact.name ? id : [],
  );
  for (const { to, replay } of trials) {
    const moves = replayer.steadyMoves(replay);
    // A field that held the whole value and now does not has rejected the new one. It is not a bucket or a label.
    const others = moves.filter(({ before }) => before !== version.value);
    const fields = unique([
      ...fieldsWithPart(moves, version.value, to),
      ...fieldsNamedAfter(others, fact.path, questions),
    ]);
    if (fields.length > 0) return { extent: 'part', fields, replay };
    influenced.push(...moves.map((move) => move.field));
  }
  return influenced.length > 0 ? { extent: 'influence', fields: unique(influenced) } : undefined;
}

/**
 * Zero is often put in words ("no bags") or dropped by a truth test, and either way no field shows it. Taking the fact
 * away tells which: if the package stays the same, it said nothing.
 */
async function judgeZero(
  replayer: Replayer,
  { fact, version }: Subject,
  trials: Trial[],
  scope: string,
): Promise<Flow | undefined> {
  const shown = trials.find(({ to, replay }) =>
    replayer.steadyMoves(replay, scope).some(({ after }) => shows(after, to, true)),
  );
  if (version.value !== 0 || fact.tool || !shown) return undefined;
  const edit = { step: version.steps[0]!, until: version.until, path: fact.path, from: 0, to: null };
  const without = await replayer.replay({ ...replayer.request, edits: [edit] });
  const fields = without ? replayer.steadyMoves(without, scope).map(({ field }) => field) : [];
  return without && { extent: fields.length > 0 ? 'whole' : 'none', fields, replay: shown.replay };
}

/** Alters a value and watches the package, or only the field named by `scope`. */
export async function follow(replayer: Replayer, subject: Subject, scope = ''): Promise<Flow> {
  const { value } = subject.version;
  const candidates = replayer.candidates(subject);
  for (const to of candidates) {
    const replay = await replayer.alter(subject, to);
    if (!replay) continue;
    // A flag has no text to show, so any steady movement is all that can be seen of it.
    const fields =
      typeof value === 'boolean'
        ? replayer.steadyMoves(replay, scope).map((move) => move.field)
        : fieldsCarrying(replayer.moves(replay, scope), value, to);
    if (fields.length > 0) return { extent: 'whole', fields, replay };
  }
  const viaSource = await followCommonSource(replayer, subject, scope);
  if (viaSource?.extent === 'whole') return viaSource;

  const members = replayer.context.known.members(value).slice(0, 12);
  const trials = await trialsOf(replayer, subject, [
    ...candidates,
    ...members,
    otherValue(value, 'first'),
    ...distantValues(value),
  ]);
  const shown = fieldsShowing(replayer.base.fields, value, scope);
  const zero = shown.length === 0 ? await judgeZero(replayer, subject, trials, scope) : undefined;
  if (zero) return zero;
  const hidesIt = ({ replay }: Trial): boolean => shown.every((field) => !shows(replay.fields.get(field), value));
  const isTurnedDown = shown.length > 0 && trials.length > 0 && trials.every(hidesIt);
  const judged = scope === '' ? judgeUnnamed(replayer, subject, trials) : judgeNamed(replayer, subject, trials, scope);
  const hasPart = ({ to, replay }: Trial): boolean =>
    fieldsWithPart(replayer.moves(replay, scope), value, to).length > 0;
  const results = unique(trials.map(({ replay }) => JSON.stringify(shown.map((field) => replay.fields.get(field)))));
  // If a validator or a lookup rejects every other value, no replay can tell whether the field follows this one.
  if (isTurnedDown && results.length === 1 && !trials.some(hasPart) && typeof value !== 'boolean')
    return { extent: 'unknown', fields: shown, doubt: 'the package shows it, but every other value was turned down' };
  if (judged && judged.extent !== 'influence') return judged;
  if (viaSource) return viaSource;
  if (trials.length === 0)
    return { extent: 'unknown', fields: [], doubt: 'with any other value, the journey fails or sends no package' };
  const stub = trials.map(({ replay }) => swallowedBy(replayer, replay)).find(Boolean);
  if (stub)
    return {
      extent: 'unknown',
      fields: [],
      doubt: `it goes to '${stub.entry}', whose stub gives the same reply to any value${/^(GET|HEAD) /.test(stub.target) ? '' : ' unless it has remembers: true'}`,
    };
  return judged ?? { extent: 'none', fields: [] };
}

/** The fields that any flow reached. Flows of equal values share one long list, so lists are made unique first. */
export function fieldsOfAll(flows: Flow[]): string[] {
  return unique(unique(flows.map(({ fields }) => fields)).flat());
}

export function arrives({ extent }: Flow): boolean {
  return extent === 'whole' || extent === 'part';
}
