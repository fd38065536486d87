// Tries each member of an enum or a flag, and judges the table of what the desk is shown for them.
import { likeness } from '../guess/likely.js';
import { isCatchAll, isNeutral, yesOrNo } from '../guess/values.js';
import { listOf, unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import { leavesOf, ownValue } from '../json/values.js';
import { plainText, shows } from '../match/shows.js';
import type { Question } from '../model/contract.js';
import type { Labels, Wrong } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { covers } from '../notation/fact-name.js';
import { phraseOf } from '../text/words.js';
import type { Subject } from './alter.js';
import { argumentGiving, schemasAt } from './arguments.js';
import type { Flow } from './follow.js';
import { isOpaque } from './hashes.js';
import { withoutIndexes } from './list-indexes.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { fieldsNamedAfter } from './showing.js';
import { swallowedBy } from './stubs.js';

/** Of a longer enum, such as the countries, exploration tries some more. */
const MOST_MEMBERS = 64;

type Row = Labels['rows'][number];
/** A row, with all the text of its field. */
type Seen = Row & { text: Scalar | undefined };

interface Choice {
  members: Scalar[];
  /** What is altered to choose another: the argument, so that the tool may turn a member down or derive more from it. */
  chosenBy: Subject;
  /** Every member can be chosen in a real conversation. */
  isOpen: boolean;
  question?: Question;
}

function choiceOf(replayer: Replayer, subject: Subject): Choice | undefined {
  const { spec, tools, known } = replayer.context;
  const { fact, version } = subject;
  const own = withoutIndexes(fact.name).replace(/\.#(?=\)?$)/, '');
  const question = Object.values(spec.questions).find((asked) => covers(asked.fact, own) && covers(own, asked.fact));
  const given = argumentGiving(replayer, subject);
  const schemas = given ? schemasAt(tools, given.fact.tool, given.fact.path) : [ownValue(spec.setSchemas, fact.name)];
  const listed = leavesOf(schemas.map((schema) => schema?.enum ?? schema?.const ?? null)).map(({ value }) => value);
  const isFlag = typeof version.value === 'boolean';
  const pinned = Object.keys(question?.labels ?? {}).map((key) =>
    typeof version.value === 'number' ? Number(key) : key,
  );
  const members = isFlag
    ? listOf(question && !version.value)
    : [...pinned, ...listed, ...(given || listed.length > 0 ? [] : known.members(version.value))];
  // In a list, a member that is there already would not be added again.
  const siblings = [...replayer.base.facts.values()]
    .filter(({ name }) => name !== fact.name && withoutIndexes(name) === withoutIndexes(fact.name))
    .map(({ held }) => held[0]?.value);
  const others = unique(members).filter((member) => member !== version.value && !siblings.includes(member));
  const isOpen = given !== undefined || listed.length > 0;
  return others.length > 0
    ? { members: others.slice(0, MOST_MEMBERS), chosenBy: given ?? subject, isOpen, question }
    : undefined;
}

/** The run for each member that the agent takes. */
async function runsOf(replayer: Replayer, { fact, version }: Subject, choice: Choice): Promise<Map<Scalar, Outcome>> {
  const runs = new Map([[version.value, replayer.base]]);
  const replays = await Promise.all(choice.members.map((member) => replayer.alter(choice.chosenBy, member)));
  for (const [at, replay] of replays.entries()) {
    const member = choice.members[at]!;
    const { versions = [], held = [] } = replay?.facts.get(fact.name) ?? {};
    const isTaken = (fact.held.includes(version) ? held : versions).some(({ value }) => value === member);
    if (isTaken && replay!.delivered) runs.set(member, replay!);
  }
  return runs;
}

/** A field's label for each member: its text, without the words at either end that all members share. */
function rowsIn(runs: Map<Scalar, Outcome>, textOf: (run: Outcome) => Scalar | undefined): Seen[] {
  const texts = [...runs.values()].map(textOf);
  const words = texts.map((text) => String(text ?? '').match(/[\p{L}\p{N}_-]+|[^]/gu) ?? []);
  const shortest = Math.min(...words.map(({ length }) => length));
  const sharedBy = (most: number, index: (count: number) => number): number => {
    let count = 0;
    while (count < most && words.every((list) => list.at(index(count)) === words[0]!.at(index(count)))) count++;
    return count;
  };
  const start = sharedBy(shortest, (count) => count);
  const end = sharedBy(shortest - start, (count) => -1 - count);
  const isSentence = words.some(({ length }) => length > 9) || start + end > 3;
  return [...runs.keys()].map((member, at) => {
    const text = texts[at];
    const label = isSentence
      ? words[at]!.slice(start, words[at]!.length - end)
          .join('')
          .trim()
      : (text ?? '');
    // "Not urgent" beside "Urgent" differs by one word, and the other is then left with none.
    const whole = label === '' && isSentence && typeof member === 'boolean' ? text : label;
    return {
      member,
      text,
      label: whole === undefined || /^\s*(undefined|null)?\s*$/.test(String(whole)) ? null : whole,
    };
  });
}

const names = ({ label }: Row, member: Scalar): boolean =>
  label !== null && shows(label, phraseOf(String(member)), true);

function pinnedFault(rows: Seen[], labels: NonNullable<Question['labels']>): Omit<Wrong, 'field'> | undefined {
  for (const { member, label, text } of rows) {
    const wanted = ownValue(labels, String(member));
    if (wanted === undefined) continue;
    const has = (pinned: Scalar): boolean =>
      [label, text].some((shown) => String(shown) === String(pinned)) ||
      (typeof text === 'string' &&
        shows(rows.every((row) => row.text === text) ? text : (label ?? ''), pinned, true)) ||
      (typeof pinned === 'string' && /\s/.test(pinned) && shows(text, pinned, true));
    // "Not verified" shows "Verified" too.
    const isLonger = (other: Scalar | null): boolean =>
      other !== null && plainText(other) !== plainText(wanted!) && shows(other, wanted!, true) && has(other);
    const fits = wanted === null ? label === null : has(wanted) && !Object.values(labels).some(isLonger);
    if (!fits) return { kind: 'other-label', member, label, other: wanted } as Wrong;
  }
  return undefined;
}

function memberFault(rows: Row[], row: Row): Omit<Wrong, 'field'> | undefined {
  const { member, label } = row;
  const about = { member, label };
  const others = rows.filter((other) => other !== row);
  if (names(row, member)) return undefined;
  const sharing = others.find((other) => other.label === label);
  if (label === null) return isNeutral(member) && !sharing ? undefined : ({ kind: 'unmapped', ...about } as Wrong);
  if (sharing) return { kind: 'shared-label', ...about, other: sharing.member } as Wrong;
  // Numbers are often turned round or shifted on purpose, as from a severity to a priority.
  const isTaken = (other: Row): boolean =>
    typeof other.member === 'string' &&
    !/^\d+$/.test(other.member) &&
    !names(other, other.member) &&
    (isNeutral(other.member) ? plainText(label) === plainText(other.member) : names(row, other.member));
  const named = others.find(isTaken);
  if (named) return { kind: 'other-name', ...about, other: named.member } as Wrong;
  const isAlone = others.every((other) => names(other, other.member) || isNeutral(other.member));
  return isCatchAll(label) && !isNeutral(member) && isAlone ? ({ kind: 'unmapped', ...about } as Wrong) : undefined;
}

/** Whether the conversation can come to the transfer without the call that gave a flag, so that it is unset. */
async function canBeUnset(replayer: Replayer, { fact, version }: Subject): Promise<boolean> {
  if (!fact.tool || version.steps.includes(replayer.base.trace.handoffStep!)) return false;
  const steps = replayer.request.steps.filter((_, at) => !version.steps.includes(at));
  return (await replayer.replay({ ...replayer.request, steps }))?.delivered === true;
}

async function flagFault(
  replayer: Replayer,
  subject: Subject,
  choice: Choice,
  { field, rows }: Labels,
): Promise<Omit<Wrong, 'field'> | undefined> {
  const [yes, no] = [true, false].map((member) => rows.find((row) => row.member === member)!);
  const isNamesake = likeness(field.split('.').at(-1)!, subject.fact.path.at(-1)!) === 2;
  if (isNamesake && yesOrNo(yes!.label) === false && yesOrNo(no!.label) === true)
    return { kind: 'other-name', ...yes!, other: false } as Wrong;
  // A tag is there or not. A field that says "yes" and is otherwise left out cannot tell "no" from "not asked".
  const isDropped = no!.label === null && yesOrNo(yes!.label) === true;
  return isDropped && (await canBeUnset(replayer, choice.chosenBy))
    ? ({ kind: 'unmapped', ...no! } as Wrong)
    : undefined;
}

/** How a member of a choice arrives. Absent if the fact is no choice, or no field stands for it. */
export async function followChoice(
  replayer: Replayer,
  subject: Subject,
  scope: string,
  isCopied: boolean,
): Promise<Flow | undefined> {
  const choice = choiceOf(replayer, subject);
  const pinned = choice?.question?.labels;
  if (!choice || (isCopied && !pinned)) return undefined;
  const runs = await runsOf(replayer, subject, choice);
  const replays = [...runs.values()].slice(1);
  const moves = replays.flatMap((replay) => replayer.steadyMoves(replay, scope));
  if (moves.length === 0) {
    // The named field is the same for every member, whatever a value that is no member would make of it.
    const isFixed = scope !== '' && choice.chosenBy.fact.tool && replays.length > 0;
    return isFixed && !replays.some((replay) => swallowedBy(replayer, replay))
      ? { extent: 'none', fields: [] }
      : undefined;
  }
  const { fact, version } = subject;
  const fields = unique(moves.map(({ field }) => field));
  // A member may have a field or a list's entry of its own, so what lies under one name is also read as one text.
  const wholes = scope === '' ? fields.map((field) => field.replace(/\.\d+(\.[^.]+)?$/, '')) : [scope];
  const under = (name: string) => (run: Outcome) => {
    const texts = [...run.fields].flatMap(([field, text]) =>
      isUnder(field, name) && fields.includes(field) ? [text] : [],
    );
    return texts.length > 1 ? texts.join(', ') : texts[0];
  };
  const tables = unique([...fields, ...wholes]).map((field) => ({ field, rows: rowsIn(runs, under(field)) }));
  const ids = Object.entries(replayer.context.spec.questions).flatMap(([id, asked]) =>
    asked === choice.question ? id : [],
  );
  const alike = fieldsNamedAfter(moves, fact.path, ids);
  const judged = await Promise.all(
    tables
      .filter(({ rows }) => pinned ?? !rows.every(({ label }) => isOpaque(label)))
      .map(async ({ field, rows: seen }) => {
        const rows = seen.map(({ member, label }) => ({ member, label }));
        const owed = choice.isOpen ? rows : rows.slice(0, 1);
        const fault = pinned
          ? pinnedFault(seen, pinned)
          : typeof version.value === 'boolean'
            ? await flagFault(replayer, subject, choice, { field, rows })
            : owed.map((row) => memberFault(rows, row)).find(Boolean);
        const named = rows.filter((row) =>
          rows.some(({ member }) => typeof member === 'string' && names(row, member)),
        ).length;
        const isPinned = rows.some(({ label }) =>
          Object.values(pinned ?? {}).some((wanted) => wanted !== null && label !== null && shows(label, wanted, true)),
        );
        const isOneToOne = unique(rows.map(({ label }) => label)).length === rows.length;
        const standsFor =
          field === scope || alike.includes(field) || named > 1 || isPinned || typeof version.value === 'boolean';
        return { field, rows, fault, named, counts: standsFor || (isOneToOne && !fault) };
      }),
  );
  // A field that names the members is the one that the desk reads, whatever else they decide.
  const [best] = judged
    .filter(({ counts }) => counts)
    .sort((a, b) => Number(b.named > 1) - Number(a.named > 1) || Number(!b.fault) - Number(!a.fault));
  if (!best) return undefined;
  const { field, rows, fault } = best;
  const carrying = fields.filter((name) => isUnder(name, field));
  const wrong = fault && ({ ...fault, field } as Wrong);
  return { extent: wrong ? 'part' : 'whole', fields: carrying, replay: replays[0], labels: { field, rows }, wrong };
}
