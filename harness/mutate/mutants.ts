import { isCredential } from '../guess/credential.js';
import { listsOpenQuestions } from '../guess/keys.js';
import { unique } from '../json/lists.js';
import { pathText } from '../json/path.js';
import { isObject, unwrap } from '../json/values.js';
import { plainText } from '../match/shows.js';
import type { Spec } from '../model/contract.js';
import type { Scalar } from '../model/json.js';
import { spokenIn } from '../notation/effects.js';
import { coveredBy, covers } from '../notation/fact-name.js';
import { toolReturning } from '../notation/results.js';
import type { Subject } from '../probe/alter.js';
import { isUnmistakable } from '../probe/copies.js';
import { arrives, follow } from '../probe/follow.js';
import { withoutIndexes } from '../probe/list-indexes.js';
import { isMadeFromArgument } from '../probe/made-from.js';
import type { Outcome } from '../probe/outcome.js';
import { Replayer, type ProbeContext } from '../probe/replayer.js';
import { scopesOf } from '../probe/scopes.js';
import { wordsOf } from '../text/words.js';
import {
  blanking,
  copying,
  emptying,
  keepingFirst,
  placeholding,
  promising,
  sabotaging,
  type Arrival,
} from './breakers.js';
import { remedyIn, type Mutant } from './mutant.js';
import { receiptMutants } from './receipts.js';
import { valueMutants } from './values.js';

interface Carried extends Arrival {
  /** Set if a tool writes it: its path in the session. */
  path?: string[];
  values: Set<unknown>;
  /** The customer can change it. A list only grows, and some keys are always given one value. */
  isCorrectable?: boolean;
}

async function canVary(replayer: Replayer, subject: Subject): Promise<boolean> {
  const { kind } = subject.version.origin;
  return kind === 'tool' ? subject.fact.versions.length > 1 || isMadeFromArgument(replayer, subject) : kind !== 'start';
}

/** A value without its case and spacing, which a tool may change. */
function normalised(value: Scalar): Scalar {
  return typeof value === 'boolean' ? value : plainText(value) || value;
}

/** Whether a fact is a secret, is named like one, or holds the value of one, as the argument that gave it does. */
function holdsSecret({ context, subjects }: Replayer, { version }: Subject): boolean {
  return subjects.some(
    (secret) =>
      typeof secret.version.value !== 'boolean' &&
      (coveredBy(context.spec.secrets, secret.fact.name) || isCredential(secret.fact.path.at(-1)!)) &&
      normalised(secret.version.value) === normalised(version.value) &&
      (isUnmistakable(version.value) || secret.version.steps.some((step) => version.steps.includes(step))),
  );
}

/** The facts that reach the desk on a written journey. A list is one fact, and so is all that a question names. */
async function carriedFacts(context: ProbeContext, written: Outcome[]): Promise<Carried[]> {
  const { questions, secrets } = context.spec;
  const carried = new Map<string, Carried>();
  for (const outcome of written.filter(({ delivered }) => delivered)) {
    const replayer = await Replayer.open(context, outcome);
    for (const fact of outcome.facts.values()) {
      const [version] = fact.held;
      if (!version || coveredBy(secrets, fact.name) || holdsSecret(replayer, { fact, version })) continue;
      const question = Object.values(questions).find((candidate) => covers(candidate.fact, fact.name));
      // The handoff's own notes, such as its id, are not something that the customer said.
      if (!question && (version.steps[0]! >= outcome.trace.handoffStep! || typeof version.value === 'boolean'))
        continue;
      const scopes = unique(['', ...scopesOf(replayer, question?.field)]);
      const flows = await Promise.all(scopes.map((scope) => follow(replayer, { fact, version }, scope)));
      // An id that only picks what is sent is not itself sent.
      if (fact.tool && !question && flows.every(({ extent, isCoded }) => extent !== 'whole' || isCoded)) continue;
      const fields = flows.filter(arrives).flatMap((flow) => flow.fields.map(withoutIndexes));
      if (fields.length === 0) continue;
      const name = question?.fact ?? withoutIndexes(fact.name).replace(/\.#[^)]*/, '');
      const depth = fact.path.findIndex((_, at) => fact.path.slice(0, at + 1).join('.') === name);
      const entry = carried.get(name) ?? { fact: name, fields: [], shared: [], values: new Set() };
      entry.isCorrectable ||= withoutIndexes(fact.name) === fact.name && (await canVary(replayer, { fact, version }));
      if (version.origin.kind === 'tool' && depth >= 0 && !toolReturning(name))
        entry.path = fact.path.slice(0, depth + 1);
      carried.set(name, {
        ...entry,
        fields: unique([...entry.fields, ...fields]),
        values: entry.values.add(normalised(version.value)),
      });
    }
  }
  const asked = Object.values(questions).map(({ fact }) => fact);
  const rank = ({ fact }: Carried): number => (asked.includes(fact) ? 0 : fact.includes('(') ? 2 : 1);
  // An argument and the key that it is saved to are one fact, which goes by the name that a question or a key gives it.
  const isCopy = (copy: Carried, of: Carried): boolean =>
    rank(of) < rank(copy) && [...copy.values].every((value) => of.values.has(value));
  const facts = [...carried.values()].filter((entry, _, all) => !all.some((other) => isCopy(entry, other)));
  return facts.map((entry) => ({
    ...entry,
    shared: entry.fields.filter((field) => facts.some((other) => other !== entry && other.fields.includes(field))),
  }));
}

function factMutants({ questions }: Spec, carried: Carried): Mutant[] {
  const { fact, fields, shared, path } = carried;
  const [id = wordsOf(fact).slice(-2).join('_'), question] =
    Object.entries(questions).find(([, each]) => each.fact === fact) ?? [];
  const field = (fields.find((name) => !shared.includes(name)) ?? fields[0]!).split('.#')[0];
  const asked = `{ ${id}: { ask: '${question?.ask ?? '...?'}', fact: '${fact}'${field ? `, field: '${field}'` : ''} } }`;
  const common = { fact, ...remedyIn('questions', asked) };
  const writes: Mutant[] = path
    ? [
        { ...common, kind: 'drop-write', change: `no tool saved ${fact}`, wrap: sabotaging({ path }) },
        {
          ...common,
          kind: 'rename-write',
          change: `${fact} were saved under another name`,
          wrap: sabotaging({ path, rename: `${path.at(-1)}_renamed` }),
        },
      ]
    : [];
  const mutants: Mutant[] = [
    ...writes,
    { ...common, kind: 'blank-field', change: `the package left ${fact} blank`, wrap: blanking(carried) },
    {
      ...common,
      kind: 'placeholder',
      change: `the package held a placeholder for ${fact}`,
      wrap: placeholding(carried),
    },
    {
      ...common,
      kind: 'stale-value',
      change: `the package kept ${fact} as it was before a correction`,
      wrap: keepingFirst(carried),
    },
  ];
  return mutants.filter(({ kind }) => kind !== 'stale-value' || carried.isCorrectable);
}

/** The declared secrets, and the facts that are named like one. */
function secretMutants({ secrets }: Spec, written: Outcome[]): Mutant[] {
  const facts = written
    .flatMap((outcome) => [...outcome.facts.values()])
    .filter(({ held }) => held.some(({ value }) => typeof value !== 'boolean'));
  const undeclared = facts
    .filter(({ name, path }) => !coveredBy(secrets, name) && isCredential(path.at(-1)!))
    .map(({ name }) => name);
  return unique([...secrets, ...undeclared]).map((fact) => ({
    kind: 'copy-secret',
    fact,
    change: `${fact} were copied into the package`,
    ...remedyIn('secrets', `['${fact}']`),
    wrap: copying(fact),
  }));
}

function speechMutants(spec: Spec, written: Outcome[]): Mutant[] {
  const handoffs = written.flatMap(({ trace }) => trace.steps[trace.handoffStep ?? -1] ?? []);
  const keys = handoffs
    .map(({ result = null }) => unwrap(result))
    .flatMap((result) => (isObject(result) ? Object.keys(result) : []));
  const list = spec.handoff.stillNeeds ?? keys.find(listsOpenQuestions);
  const after = Object.entries(spec.wording).filter(
    ([, { spoken, source }]) => spoken === 'after' && !('text' in source || 'file' in source || 'receipt' in source),
  );
  const promise = {
    kind: 'promise',
    change: 'the agent promised that nothing needs repeating, whatever the desk must still ask',
  } as const;
  const needsGap = 'a question that some journey leaves open';
  const mutants: Mutant[] = after.map(([id]) => ({
    ...promise,
    ...remedyIn('journeys', `{ ... }, with ${needsGap}`),
    wrap: promising(spec, id),
  }));
  if (after.length === 0 && written.some(({ trace }) => spokenIn(trace, trace.handoffStep ?? -1).length > 0)) {
    mutants.push({
      ...promise,
      ...remedyIn('wording', "{ closing: { spoken: 'after', source: { sent: true } } }"),
      wrap: promising(spec),
    });
  }
  if (list !== undefined) {
    const remedy = spec.handoff.stillNeeds
      ? remedyIn('questions', '{ ... }, with one for each entry of the list')
      : remedyIn('handoff', `{ stillNeeds: '${pathText(list)}' }`);
    mutants.push({
      kind: 'empty-list',
      change: `${pathText(list)} were always empty`,
      ...remedy,
      wrap: emptying(list),
    });
  }
  return mutants;
}

/** Every way in which this agent will be broken. */
export async function mutantsOf(context: ProbeContext, written: Outcome[]): Promise<Mutant[]> {
  const carried = await carriedFacts(context, written);
  return [
    ...carried.flatMap((fact) => factMutants(context.spec, fact)),
    ...(await Promise.all(carried.map((fact) => valueMutants(context, fact)))).flat(),
    ...secretMutants(context.spec, written),
    ...speechMutants(context.spec, written),
    ...receiptMutants(context.spec, written),
  ];
}
