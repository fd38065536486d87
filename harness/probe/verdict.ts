import { unique } from '../json/lists.js';
import { overlaps, valueAt } from '../json/path.js';
import { isEmpty } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { CallStep, Question } from '../model/contract.js';
import type { Verdict } from '../model/evidence.js';
import { coveredBy, covers } from '../notation/fact-name.js';
import { hasScreen } from '../notation/handoff.js';
import { isFromResult } from '../notation/results.js';
import type { Subject } from './alter.js';
import { isRequired } from './arguments.js';
import { applies, neededFor } from './conditions.js';
import { staleAfterCorrection } from './correction.js';
import { wentTo } from './elsewhere.js';
import type { Fact } from './facts.js';
import { arrives, fieldsOfAll, follow, type Flow } from './follow.js';
import { followAll } from './follow-all.js';
import { earlierValueIn, otherFactIn, traceStop } from './loss.js';
import { isMalformed } from './parts.js';
import type { Replayer } from './replayer.js';
import { scopesOf } from './scopes.js';
import { screenFollows } from './screen.js';
import { withdrawnIn } from './withdrawn.js';

/** One string, number or boolean of a question's fact, and how far it gets. */
interface Part extends Subject {
  flow: Flow;
}

/** How many parts of a lost fact are traced to where they did go. */
const MOST_TRACED = 8;
const RANK: Flow['extent'][] = ['whole', 'part', 'unknown', 'influence', 'none'];

/**
 * The arguments that became object keys. In `tried[step] = true` the fact is the key, which only its argument can
 * alter.
 */
function keysGiven(replayer: Replayer, parts: Subject[], name: string): Subject[] {
  const keysOf = ({ fact }: Subject): string[] => (fact.tool ? [] : fact.name.slice(name.length + 1).split('.'));
  const gave = ({ version }: Subject, part: Subject): boolean =>
    version.steps.includes(part.version.steps[0]!) && keysOf(part).includes(String(version.value));
  return replayer.arguments.filter(
    (input) =>
      !/^\d\d?$/.test(String(input.version.value)) &&
      !coveredBy(replayer.context.spec.secrets, input.fact.name) &&
      parts.some((part) => gave(input, part)),
  );
}

/** The parts of a question's fact that are held, each with the values that count. */
export function heldParts(replayer: Replayer, { fact: name, emptyValues, alwaysAsk }: Question): Subject[][] {
  if (alwaysAsk) return [];
  const { base } = replayer;
  const { trace } = base;
  const { secrets, internal } = replayer.context.spec;
  const isExcused = (fact: Fact): boolean =>
    coveredBy(secrets, fact.name) || Object.keys(internal).some((key) => covers(key, fact.name) && !covers(key, name));
  const parts: Subject[][] = [];
  for (const fact of base.factsUnder(name)) {
    if (isExcused(fact)) continue;
    const versions = fact.held.filter(({ value }) => !isEmpty(value, emptyValues));
    if (versions.length > 0) parts.push(versions.map((version) => ({ fact, version })));
  }
  const isEmptyAfter = (step: number): boolean => {
    const whole = valueAt(base.sessionAfter(step), name);
    return whole !== undefined && isEmpty(whole, emptyValues);
  };
  if (parts.length === 0 || [trace.handoffStep! - 1, trace.delivery!.step].every(isEmptyAfter)) return [];
  // The handoff may add an entry to a list after it has built the package, so only earlier entries must arrive.
  const older = parts.filter(([first]) => first!.version.steps[0]! < trace.handoffStep!);
  const owed = older.length > 0 ? older : parts;
  if (owed.every(([first]) => first!.fact.name === name)) return owed;
  return [...owed, ...keysGiven(replayer, owed.flat(), name).map((subject) => [subject])];
}

/** For each part, the version that gets furthest. */
async function followBest(replayer: Replayer, held: Subject[][], scope: string): Promise<Part[]> {
  const firsts = await followAll(
    replayer,
    held.map(([first]) => first!),
    scope,
  );
  return Promise.all(
    held.map(async ([first, second], at) => {
      const part = { ...first!, flow: firsts[at]! };
      if (!second || part.flow.extent === 'whole') return part;
      const flow = await follow(replayer, second, scope);
      return RANK.indexOf(flow.extent) < RANK.indexOf(part.flow.extent) ? { ...second, flow } : part;
    }),
  );
}

const isInList = ({ fact }: Subject): boolean => fact.path.some((part) => /^\d+$/.test(part));

/** The handoff's free text that is taken from a result, if a fact reaches the package by that way alone. */
async function copiedByModel(replayer: Replayer, { version, flow }: Part, scope: string): Promise<Subject | undefined> {
  const { args } = replayer.request.steps[replayer.base.trace.handoffStep!] as CallStep;
  const text = replayer.freeText.find(
    (given) => given.version.value === version.value && isFromResult(valueAt(args, given.fact.path)),
  );
  const fields = text ? (await follow(replayer, text, scope)).fields : [];
  return flow.fields.every((field) => fields.includes(field)) ? text : undefined;
}

async function answered(replayer: Replayer, verdict: Verdict, parts: Part[], scope: string): Promise<Verdict> {
  const arriving = parts.filter((part) => arrives(part.flow));
  const fields = fieldsOfAll(arriving.map((part) => part.flow));
  const { wrong: misleading, labels } = (parts.find(({ flow }) => flow.wrong) ?? arriving[0]!).flow;
  if (misleading) return { ...verdict, status: 'lost', wrong: misleading, labels };
  if (fields.length > 0 && fields.every((field) => isMalformed(replayer.base.fields.get(field))))
    return { ...verdict, status: 'lost', wrong: { kind: 'malformed', field: fields[0]! } };
  for (const part of parts.filter((candidate) => !isInList(candidate))) {
    const stale = part.flow.extent === 'whole' ? await staleAfterCorrection(replayer, part, scope) : undefined;
    if (stale) return { ...verdict, status: 'lost', wrong: stale };
    const wrong = part.flow.extent === 'none' ? await earlierValueIn(replayer, part, scope) : undefined;
    if (wrong) return { ...verdict, status: 'lost', wrong };
  }
  const short = parts.filter(
    ({ flow, version }) => !['whole', 'unknown'].includes(flow.extent) && typeof version.value !== 'boolean',
  );
  const copied = await Promise.all(arriving.map((part) => copiedByModel(replayer, part, scope)));
  const typedByModel = (part: Part): Subject | undefined =>
    replayer.freeText.find(
      (text) =>
        text.version.value === part.version.value &&
        part.version.steps.includes(replayer.base.trace.handoffStep!) &&
        !isRequired(replayer, text),
    ) ?? copied[arriving.indexOf(part)];
  let isOnScreen = !hasScreen(replayer.context.spec);
  for (const part of arriving) isOnScreen ||= await screenFollows(replayer, part.flow, scope);
  return {
    ...verdict,
    status: 'answered',
    fields,
    labels,
    partial: short.length > 0 ? unique(short.map((part) => part.fact.name)) : undefined,
    viaModel: arriving.every(typedByModel) ? typedByModel(arriving[0]!)!.fact.name : undefined,
    offScreen: isOnScreen ? undefined : true,
  };
}

/** Whether an argument was saved, and a later call took it back, as a tool that cancels or starts over does. */
export function wasWithdrawn(replayer: Replayer, { fact, version }: Subject): boolean {
  const saved = replayer.subjects.filter(
    (other) =>
      !other.fact.tool &&
      version.steps.includes(other.version.steps[0]!) &&
      shows(other.version.value, version.value, true),
  );
  return (
    fact.tool !== undefined &&
    saved.length > 0 &&
    saved.every((copy) => (copy.version.until ?? Infinity) < replayer.base.trace.handoffStep!)
  );
}

async function unanswered(
  replayer: Replayer,
  verdict: Verdict,
  parts: Part[],
  question: Question,
  scope: string,
): Promise<Verdict> {
  const went = await Promise.all(parts.slice(0, MOST_TRACED).map((part) => wentTo(replayer, part)));
  const lost = { ...verdict, status: 'lost', went: went.find(Boolean) } as const;
  for (const part of parts) {
    const wrong = await earlierValueIn(replayer, part, scope);
    if (wrong) return { ...lost, wrong };
  }
  if (parts.every((part) => wasWithdrawn(replayer, part))) return verdict;
  if (scope === '' && went.every((place) => place?.fate === 'linked')) return { ...lost, status: 'answered' };
  const { doubt, isCoded, fields } = parts.find((part) => part.flow.doubt)?.flow ?? {};
  if (doubt) return { ...verdict, status: 'unknown', doubt, ...(isCoded && { mayBeIn: fields![0] }) };
  const isFilled =
    scope !== '' && !isEmpty(valueAt(replayer.base.trace.delivery!.package, scope), question.emptyValues);
  const needs = await neededFor(replayer, question, parts[0]!);
  if (!isFilled) return { ...lost, needs, stop: await traceStop(replayer, parts[0]!, scope) };
  const other = await otherFactIn(replayer, scope);
  if (!other) return { ...lost, needs, wrong: { kind: 'placeholder', field: scope } };
  const isModels = replayer.freeText.some(({ fact }) => fact === other.fact);
  if (isModels) return { ...verdict, status: 'answered', fields: [scope], viaModel: other.fact.name };
  return { ...lost, needs, wrong: { kind: 'other-fact', field: scope, fact: other.fact.name } };
}

async function judgeIn(replayer: Replayer, id: string, question: Question, scope: string): Promise<Verdict> {
  const withdrawn = await withdrawnIn(replayer, question, scope);
  if (withdrawn) return { id, status: 'lost', fields: [], wrong: withdrawn };
  const held = heldParts(replayer, question);
  if (held.length === 0) return { id, status: 'open', fields: [] };
  const parts = await followBest(replayer, held, scope);
  const latest = parts.toSorted((a, b) => b.version.steps.at(-1)! - a.version.steps.at(-1)!)[0]!;
  const verdict: Verdict = { id, status: 'open', fields: [], origin: latest.version.origin };
  if (!parts.some((part) => arrives(part.flow))) return unanswered(replayer, verdict, parts, question, scope);
  const isOutdated = replayer.base.raised.some((step) =>
    replayer.base.trace.steps[step]!.refused?.some(
      ({ key, access }) => access === 'write' && overlaps(key, question.fact),
    ),
  );
  return isOutdated
    ? { ...verdict, status: 'unknown', doubt: 'a tool raised as it wrote a newer value', isOutdated: true }
    : answered(replayer, verdict, parts, scope);
}

/** What becomes of one question on a path that delivered a package. */
export async function judge(replayer: Replayer, id: string, question: Question): Promise<Verdict> {
  if (!applies(replayer.base, question)) return { id, status: 'not-applicable', fields: [] };
  const scopes = scopesOf(replayer, question.field);
  const verdicts = await Promise.all(scopes.map((scope) => judgeIn(replayer, id, question, scope)));
  return verdicts.find(({ status }) => status === 'answered') ?? verdicts[0]!;
}
