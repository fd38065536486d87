// Tries each member of an enum or a flag, and judges the table of what the desk is shown for them.
import { likeness } from '../guess/likely.js';
import { yesOrNo } from '../guess/values.js';
import { listOf, unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import { leavesOf, ownValue } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Question } from '../model/contract.js';
import type { LabelFault, Labels } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { covers } from '../notation/fact-name.js';
import type { Subject } from './alter.js';
import { argumentGiving, schemasAt } from './arguments.js';
import type { Flow } from './follow.js';
import { isOpaque } from './hashes.js';
import { memberFault, names, pinnedFault, rowsOf } from './labels.js';
import { withoutIndexes } from './list-indexes.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { fieldsNamedAfter } from './showing.js';
import { swallowedBy } from './stubs.js';

/** Of a longer enum, such as the countries, exploration tries some more. */
const MOST_MEMBERS = 64;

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
  const question = Object.values(spec.questions).find((asked) => covers(own, asked.fact) && covers(asked.fact, own));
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
  // Most facts are no choice, and the search below goes through the whole session.
  if (members.length === 0 && pinned.length === 0) return undefined;
  // In a list, a member that is there already would not be added again.
  const siblings = [...replayer.base.facts.values()]
    .filter(({ name }) => name !== fact.name && withoutIndexes(name) === withoutIndexes(fact.name))
    .map(({ held }) => held[0]?.value);
  const others = unique(members).filter((member) => member !== version.value && !siblings.includes(member));
  // A field is known by what another value does to it, so one pinned label needs a second value.
  if (others.length === 0 && pinned.length > 0) others.push(...replayer.candidates(subject).slice(0, 1));
  const isOpen = given !== undefined || listed.length > 0;
  return others.length > 0
    ? { members: others.slice(0, Math.max(MOST_MEMBERS, pinned.length)), chosenBy: given ?? subject, isOpen, question }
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
): Promise<LabelFault | undefined> {
  const [yes, no] = [true, false].map((member) => rows.find((row) => row.member === member)!);
  const isNamesake = likeness(field.split('.').at(-1)!, subject.fact.path.at(-1)!) === 2;
  if (isNamesake && yesOrNo(yes!.label) === false && yesOrNo(no!.label) === true)
    return { kind: 'other-name', ...yes!, other: false };
  // A tag is there or not. A field that says "yes" and is otherwise left out cannot tell "no" from "not asked".
  const isDropped = no!.label === null && yesOrNo(yes!.label) === true;
  return isDropped && (await canBeUnset(replayer, choice.chosenBy)) ? { kind: 'unmapped', ...no! } : undefined;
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
  const tables = unique([...fields, ...wholes]).map((field) => ({
    field,
    rows: rowsOf([...runs.keys()], [...runs.values()].map(under(field))),
  }));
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
  const wrong = fault && { ...fault, field };
  return {
    extent: wrong ? 'part' : 'whole',
    fields: carrying,
    replay: replays[0],
    labels: { field, rows },
    wrong,
    isCoded: true,
  };
}
