import { standsForNothing } from '../guess/values.js';
import { unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import { isEmpty } from '../json/values.js';
import { plainText, shows } from '../match/shows.js';
import type { Labels, Wrong } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import type { Subject } from './alter.js';
import { followChoice } from './choices.js';
import { followCommonSource } from './common-source.js';
import { copiedInGroup } from './group-testing.js';
import { fieldWithHash, isOpaque } from './hashes.js';
import { rowsOf } from './labels.js';
import { distantValues, otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';
import { isReformatted, numberSpoilt } from './parts.js';
import type { Replayer } from './replayer.js';
import { fieldsCarrying, fieldsNamedAfter, fieldsShowing, fieldsWithPart } from './showing.js';
import { swallowedBy } from './stubs.js';
import { followTyped } from './typed.js';

/** How much of one value reaches the package, and in which fields. */
export interface Flow {
  extent: 'whole' | 'part' | 'influence' | 'none' | 'unknown';
  fields: string[];
  /** The replay that showed it. */
  replay?: Outcome;
  doubt?: string;
  /** Altering it changed nothing else at all. */
  isInert?: true;
  /** Its fields follow it, and give the desk another answer. */
  wrong?: Wrong;
  labels?: Labels;
  /** Its fields hold a code or a label that stands for it. */
  isCoded?: true;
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

/** The fields that show a piece of each value. Together they may have all that it says, or a number that is spoilt. */
async function judgePieces(
  replayer: Replayer,
  subject: Subject,
  trials: Trial[],
  scope: string,
): Promise<Flow | undefined> {
  const { value } = subject.version;
  const moves = trials.map(({ replay }) => replayer.steadyMoves(replay, scope));
  const pieces = trials.map(({ to }, at) => fieldsWithPart(moves[at]!, value, to));
  const at = pieces.findIndex((fields) => fields.length > 0);
  if (at < 0) return undefined;
  const [fields, { replay }] = [unique(pieces.flat()), trials[at]!];
  const spoilt = fields.map((field) => numberSpoilt(replayer.base.fields.get(field) ?? '', value));
  if (spoilt.every(Boolean))
    return {
      extent: 'part',
      fields,
      replay,
      wrong: { kind: 'misread', field: fields[0]!, given: String(value), shown: spoilt[0]! },
    };
  const readable = moves
    .flat()
    .filter(({ before = '' }) => !isOpaque(before) && (typeof before !== 'number' || shows(value, before)));
  const isWhole = await isReformatted(replayer, subject, unique([...fields, ...readable.map(({ field }) => field)]));
  return { extent: isWhole ? 'whole' : 'part', fields, replay };
}

/** A field that copies whatever it is given, and has its own form for this value, as a state has its postal code. */
function judgeNormalised(replayer: Replayer, trials: Trial[], scope: string): Flow | undefined {
  for (const { to, replay } of trials.filter((trial) => plainText(trial.to).length > 3)) {
    const found = replayer.steadyMoves(replay, scope).find(({ before = '', after }) => {
      const [start = '', end, ...more] = String(after).split(String(to));
      const own = String(before).slice(start.length, String(before).length - (end ?? '').length);
      return end !== undefined && more.length === 0 && before === start + own + end && !standsForNothing(own);
    });
    if (found) return { extent: 'whole', fields: [found.field], replay };
  }
  return undefined;
}

/** A field may hold a code in place of the value. It carries the fact if no other value gives the same code. */
async function judgeCode(
  replayer: Replayer,
  subject: Subject,
  trials: Trial[],
  scope: string,
): Promise<Flow | undefined> {
  const moved = trials.filter(({ replay }) => replayer.steadyMoves(replay, scope).length > 0);
  if (moved.length === 0) return undefined;
  const field = await fieldWithHash(replayer, subject, scope);
  if (field !== undefined) return { extent: 'part', fields: [field], wrong: { kind: 'hash', field } };
  const proof = moved.find(({ replay }) =>
    [...replay.fields].some(([name, text]) => isUnder(name, scope) && !isEmpty(text)),
  );
  if (!proof)
    return { extent: 'unknown', fields: [scope], doubt: `${scope} is empty for every other value that was tried` };
  return {
    extent: moved.length === trials.length ? 'whole' : 'part',
    fields: [scope],
    replay: proof.replay,
    isCoded: true,
  };
}

/**
 * The field that has a readable value of its own for each value of the fact, as a conversion or a lookup gives. Made-up
 * values may share a lookup's fallback.
 */
function fieldStandingFor(replayer: Replayer, trials: Trial[]): string | undefined {
  const moves = trials.map(({ replay }) => replayer.steadyMoves(replay));
  return moves.flat().find(({ field, before }) => {
    const others = moves.map((some) => some.find((move) => move.field === field));
    const shown = unique([before, ...others.map((move) => move?.after)]);
    return !isEmpty(before) && !isOpaque(before!) && others.every(Boolean) && shown.length > 2;
  })?.field;
}

/** With no `field`, one that is named like the fact stands for it. Of any other, only the desk knows. */
async function judgeUnnamed(replayer: Replayer, subject: Subject, trials: Trial[]): Promise<Flow | undefined> {
  const { fact, version } = subject;
  const questions = Object.entries(replayer.context.spec.questions).flatMap(([id, asked]) =>
    asked.fact === fact.name ? id : [],
  );
  const moves = trials.flatMap(({ replay }) => replayer.steadyMoves(replay));
  // A field that held the whole value and now does not has rejected the new one. It is not a bucket or a label.
  const others = moves.filter(({ before }) => before !== version.value);
  const [named] = fieldsNamedAfter(others, fact.path, questions);
  if (named !== undefined) return judgeCode(replayer, subject, trials, named);
  // Every member of a choice has been tried already.
  const coded =
    replayer.context.known.members(version.value).length > 0 ? undefined : fieldStandingFor(replayer, trials);
  if (coded !== undefined && (await fieldWithHash(replayer, subject, coded)) === undefined) {
    const doubt = `no field shows it, and ${coded} has another value for each of its values`;
    return { extent: 'unknown', fields: [coded], doubt, isCoded: true };
  }
  return moves.length > 0 ? { extent: 'influence', fields: unique(moves.map(({ field }) => field)) } : undefined;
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
  if (fields.length > 0) return { extent: 'whole', fields, replay: shown.replay };
  // The words may be for a null too, which no conversation gives. They say zero if they are not there without its call.
  const steps = replayer.request.steps.filter((step) => !('tool' in step) || step.tool !== Object(version.origin).tool);
  const unasked = await replayer.replay({ ...replayer.request, steps });
  const inWords = replayer.steadyMoves(shown.replay, scope).filter(({ field, before, after }) => {
    const { label } = rowsOf([0, shown.to], [before, after])[0]!;
    return (
      /\p{L}/u.test(String(label ?? '')) &&
      shows(after, shown.to, true) &&
      !shows(unasked?.fields.get(field), label!, true)
    );
  });
  if (inWords.length > 0) return { extent: 'whole', fields: inWords.map(({ field }) => field), replay: shown.replay };
  return without && { extent: 'none', fields: [], replay: shown.replay };
}

/** The fields that show the value, and show another when it is altered. */
export async function followCopy(replayer: Replayer, subject: Subject, scope: string): Promise<Flow | undefined> {
  const { value } = subject.version;
  const known = await copiedInGroup(replayer, subject, scope);
  if (known) return known;
  for (const to of replayer.candidates(subject)) {
    const replay = await replayer.alter(subject, to);
    if (!replay) continue;
    // A flag has no text to show, so any steady movement is all that can be seen of it.
    const fields =
      typeof value === 'boolean'
        ? replayer.steadyMoves(replay, scope).map((move) => move.field)
        : fieldsCarrying(replayer.moves(replay, scope), value, to);
    if (fields.length > 0) return { extent: 'whole', fields, replay };
  }
  return undefined;
}

/** Alters a value and watches the package, or only the field named by `scope`. */
export async function follow(replayer: Replayer, subject: Subject, scope = ''): Promise<Flow> {
  const { value } = subject.version;
  const typed = await followTyped(replayer, subject, scope);
  if (typed) return typed;
  const copy = await followCopy(replayer, subject, scope);
  const isVerbatim = (field: string): boolean =>
    typeof value === 'string'
      ? String(replayer.base.fields.get(field)).includes(value)
      : replayer.base.fields.get(field) === value;
  const isCopied = typeof value !== 'boolean' && copy !== undefined && copy.fields.some(isVerbatim);
  const direct = (await followChoice(replayer, subject, scope, isCopied)) ?? copy;
  if (direct) return direct;
  const viaSource = await followCommonSource(replayer, subject, scope);
  if (viaSource?.extent === 'whole') return viaSource;

  const trials = await trialsOf(replayer, subject, [
    ...replayer.candidates(subject),
    otherValue(value, 'first'),
    ...distantValues(value),
  ]);
  const shown = fieldsShowing(replayer.base.fields, value, scope);
  const zero = shown.length === 0 ? await judgeZero(replayer, subject, trials, scope) : undefined;
  if (zero) return zero;
  const hidesIt = ({ replay }: Trial): boolean => shown.every((field) => !shows(replay.fields.get(field), value));
  const isTurnedDown = shown.length > 0 && trials.length > 0 && trials.every(hidesIt);
  const inOtherForm =
    (await judgePieces(replayer, subject, trials, scope)) ??
    (shown.length > 0 ? undefined : judgeNormalised(replayer, trials, scope));
  if (inOtherForm) return inOtherForm;
  const judged = await (scope === ''
    ? judgeUnnamed(replayer, subject, trials)
    : judgeCode(replayer, subject, trials, scope));
  const results = unique(trials.map(({ replay }) => JSON.stringify(shown.map((field) => replay.fields.get(field)))));
  // If a validator or a lookup rejects every other value, no replay can tell whether the field follows this one.
  if (isTurnedDown && results.length === 1 && typeof value !== 'boolean')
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
