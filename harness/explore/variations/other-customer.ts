// Lets a second customer use the same modules, before this one's conversation and during it.
import { resolve, sep } from 'node:path';
import { namesAnId } from '../../guess/keys.js';
import { leavesOf, mapLeaves } from '../../json/values.js';
import { plainText, shows } from '../../match/shows.js';
import type { Script, Spec, Step, WrittenStep } from '../../model/contract.js';
import type { Variation } from '../../model/evidence.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { OtherIdentity } from '../../model/run.js';
import { isAtOutlet } from '../../notation/effects.js';
import { argumentName, coveredBy } from '../../notation/fact-name.js';
import { isInReference } from '../../notation/results.js';
import { otherValue } from '../../probe/other-value.js';
import type { Outcome } from '../../probe/outcome.js';
import { movesBetween } from '../../probe/replayer.js';
import { inTurn, overlapping, scriptOf, shortened, type Varied } from './trial.js';

/** How many of a journey's steps are each left out, so that what the other customer gave there can stay. */
const MOST_LEFT_OUT = 6;
/** A shorter value is in a package by chance. */
const DISTINCTIVE = 3;

/** Whatever the agent could tell two conversations apart by must differ, or it would be right to take them for one. */
export function identityOf({ replayer: { base, context } }: Varied): OtherIdentity {
  const { spec, known } = context;
  const isSetting = (value: Json): boolean => typeof value === 'boolean' || known.isSpelt(String(value));
  const start = mapLeaves(base.request.start, (value, path) =>
    coveredBy(spec.secrets, path.join('.')) || (isSetting(value) && !namesAnId(path.at(-1)!))
      ? value
      : otherValue(value, 'last', 2),
  ) as JsonObject;
  const unset = base.trace.steps.flatMap(({ reads }) => reads).filter((key) => namesAnId(key) && !base.facts.has(key));
  const signature = mapLeaves([...(spec.agent.signature ?? [])], (value, path) =>
    String(value).startsWith('$') || (isSetting(value) && path.length > 1 && !namesAnId(path.at(-1)!))
      ? value
      : otherValue(value, 'last', 2),
  ) as Json[];
  return {
    start: { ...Object.fromEntries(unset.map((key) => [key, 'another'])), ...start },
    signature: spec.agent.signature && signature,
  };
}

/** The journey as someone else would take it. A secret stays, so that they get as far. */
function othersSteps({ replayer }: Varied): Step[] {
  const { secrets } = replayer.context.spec;
  return replayer.request.steps.flatMap((step, at): Step[] => {
    if ('customer' in step) return [];
    const values = 'set' in step ? step.set : step.args;
    const other = mapLeaves(values ?? {}, (value, path) => {
      const name = 'set' in step ? path.join('.') : argumentName(step.tool, path);
      const subject = replayer.subjects.find(
        ({ fact, version }) => fact.name === name && version.value === value && version.steps[0]! <= at,
      );
      const stays = typeof value === 'boolean' || coveredBy(secrets, name) || isInReference(values!, path);
      return stays || !subject ? value : replayer.candidates(subject)[0]!;
    }) as JsonObject;
    return ['set' in step ? { set: other } : { ...step, args: values && other }];
  });
}

/** The contract's own code may give every customer one id, or one object. */
function isWrapped({ agent, dir, root }: Spec): boolean {
  const module = resolve(dir, agent.module ?? '');
  return (
    (dir !== root && module.startsWith(dir + sep)) || /(^|[\\/])(tests?|__\w+__)[\\/]/.test(module.slice(root.length))
  );
}

/** A value of the other customer's that this one's package has only because of them. */
export async function sharedIn(varied: Varied, script: Script, run: Outcome): Promise<Variation | undefined> {
  const { ledger, failure } = run.trace;
  // A file or a list that all tickets are kept in rightly has the other's too.
  const isInbox = ledger.some((effect) => isAtOutlet(effect) && (effect.kind === 'file' || effect.kind === 'row'));
  const replied = ledger.flatMap(({ reply }) => leavesOf(reply?.json ?? reply?.text));
  const given = (script.overlap?.other?.steps ?? [])
    .flatMap((step) =>
      'customer' in step
        ? []
        : leavesOf('set' in step ? step.set : step.args).map(({ path, value }) => ({
            fact: 'set' in step ? path.join('.') : argumentName(step.tool, path),
            value,
          })),
    )
    .filter(({ value }) => typeof value !== 'boolean' && plainText(value).length >= DISTINCTIVE)
    .filter(({ value }) => [...run.fields.values()].some((text) => shows(text, value, true)))
    // A stub or a mock knows no customers apart unless it is asked by their ids, and a real one may have other ways.
    .filter(({ value }) => !replied.some((leaf) => shows(leaf.value, value, true)));
  const alone = failure || given.length === 0 ? undefined : await inTurn(varied, script);
  if (!alone) return undefined;
  for (const { field, after } of movesBetween(alone.fields, run.fields)) {
    const isNew = (value: Json): boolean =>
      ![...alone.fields.values()].some((text) => shows(text, String(value), true));
    const { fact } = given.find(({ value }) => shows(after, value, true) && isNew(value)) ?? {};
    const isLonger = isInbox && run.fields.size >= 2 * alone.fields.size;
    if (fact !== undefined && !isLonger)
      return {
        kind: 'shared',
        journey: varied.path.journey,
        fact,
        field,
        isWrapped: isWrapped(varied.replayer.context.spec),
      };
  }
  return undefined;
}

export async function sharing(varied: Varied): Promise<Variation[]> {
  const { base, request } = varied.replayer;
  const own = request.steps.slice(0, base.trace.handoffStep! + 1).filter((step) => !('customer' in step));
  const [before, transfer] = [own.slice(0, -1), own.at(-1)!];
  const otherCustomer = othersSteps(varied).slice(0, own.length);
  const identity = identityOf(varied);
  // The contract names one record of a store that has one for each id, and nothing that a run gives says which id.
  const { store = '', signature = [] } = varied.replayer.context.spec.agent;
  const id = /\.([^.#/]*\d[^.#/]*)$/.exec(store)?.[1];
  const given = [...leavesOf([...signature]), ...varied.replayer.arguments.map(({ version }) => version)];
  if (id !== undefined && !given.some(({ value }) => String(value) === id)) return [];
  const sharedBy = async (steps: WrittenStep[]): Promise<Variation | undefined> => {
    const script = scriptOf(varied, steps);
    return script.overlap && sharedIn(varied, script, await overlapping(varied, script, identity));
  };
  const fewer = before.length > 1 ? before.slice(0, MOST_LEFT_OUT).map((_, at) => before.toSpliced(at, 1)) : [];
  const trials: WrittenStep[][] = [
    ...(before.length > 0 ? [[...before, { otherCustomer: otherCustomer.slice(0, -1) }, transfer]] : []),
    ...[[], ...fewer, before].map((steps) => [{ otherCustomer }, ...steps, transfer]),
  ];
  const found = await Promise.all(trials.map(sharedBy));
  const first = trials[found.findIndex(Boolean)];
  if (!first) return [];
  const steps = await shortened(first, sharedBy);
  const at = steps.findIndex((step) => typeof step === 'object' && 'otherCustomer' in step);
  const withOthers = (some: Step[]): WrittenStep[] => steps.with(at, { otherCustomer: some });
  const others = await shortened(Object(steps[at]).otherCustomer as Step[], (some) => sharedBy(withOthers(some)));
  return [{ ...(await sharedBy(withOthers(others)))!, shownBy: varied.show(scriptOf(varied, withOthers(others))) }];
}
