import { isCredential } from '../guess/credential.js';
import { isObject, leavesOf, mapLeaves } from '../json/values.js';
import { stepMaskedByName, maskedByName } from '../match/mask-by-name.js';
import { createRedactor, isMask, maskOf, type Redactor } from '../match/redact.js';
import type { Spec } from '../model/contract.js';
import type { PathEvidence } from '../model/evidence.js';
import type { Json, JsonObject, Scalar } from '../model/json.js';
import type { Fixture } from '../model/stored.js';
import { covers } from '../notation/fact-name.js';
import { mannerOf } from '../notation/steps.js';
import { sessionAfter } from './facts.js';
import type { Outcome } from './outcome.js';
import { SPEECH } from './outputs.js';

/** Replaces what was made from a secret, in whatever encoding. The values that the package may reveal are kept. */
function withoutTaint<T extends Json>(value: T, root: string, { taint }: PathEvidence, revealed: Scalar[]): T {
  const fields = new Set(taint?.fields);
  const isRevealed = (leaf: Scalar): boolean => String(leaf).length > 2 && revealed.includes(leaf);
  const renamed = (part: Json): Json => {
    if (!isObject(part)) return Array.isArray(part) ? part.map(renamed) : part;
    return Object.fromEntries(
      Object.entries(part).map(([key, inner]) => [taint?.keys.includes(key) ? maskOf(key) : key, renamed(inner)]),
    );
  };
  return renamed(
    mapLeaves(value, (leaf, path) => (fields.has(path.join('.')) && !isRevealed(leaf) ? maskOf(leaf) : leaf), [root]),
  ) as T;
}

/**
 * What the desk got and the customer heard. A leak that the contract excuses may be in a form that the redactor does not
 * know, so each field and speech that has one is masked whole.
 */
function withoutLeaks(path: PathEvidence, { fields }: Outcome): { sent: Json; spoken: string[]; revealed: Scalar[] } {
  const { package: sent = null, spoken = [] } = path.handoff ?? {};
  const outputs = path.leaks.flatMap(({ output, outage }) => (outage === undefined ? output : []));
  if (outputs.length === 0) return { sent, spoken, revealed: [...fields.values()] };
  // A field may lie inside a string that holds JSON.
  const leaks = (field: string): boolean => outputs.some((output) => covers(output, field) || covers(field, output));
  const masked = mapLeaves(sent, (leaf, at) => (leaks(at.join('.')) ? maskOf(leaf) : leaf));
  return {
    sent: withoutTaint(masked, 'package', path, []),
    spoken: outputs.includes(SPEECH) ? spoken.map((text) => String(maskOf(text))) : spoken,
    revealed: [...fields].flatMap(([field, value]) => (leaks(field) ? [] : value)),
  };
}

/** What is kept of a written journey. */
export function fixtureOf(spec: Spec, outcome: Outcome, path: PathEvidence, redactor: Redactor): Fixture {
  const { trace } = outcome;
  const { sent, spoken, revealed } = withoutLeaks(path, outcome);
  const clean = <T extends Json>(value: T, root: string): T => withoutTaint(value, root, path, revealed);
  const { steps } = spec.journeys[path.journey]!;
  const last = (trace.handoffStep ?? steps.length) - 1;
  const session = Object.entries(sessionAfter(trace, last));
  const originOf = (key: string): string => {
    const step = steps[trace.steps.slice(0, last + 1).findLastIndex(({ writes }) => Object.hasOwn(writes, key))];
    return !step ? 'start' : 'tool' in step ? `tool:${step.tool}` : 'set';
  };
  const open = path.verdicts.filter(({ status }) => status !== 'answered').map(({ id }) => id);
  const { result = null, delivered } = path.handoff ?? {};
  const kept = (state: JsonObject): JsonObject => redactor.json(clean(maskedByName(spec.secrets, state), 'session'));
  // The receiver's model cannot see its state, so only the fixture has that part of the package.
  const state = path.receiver && kept(sessionAfter(trace, trace.delivery!.step));
  return {
    version: 1,
    steps: steps.map((written) => {
      const step = stepMaskedByName(spec.secrets, written);
      if ('customer' in step) return redactor.json(step);
      if ('set' in step) return { set: redactor.json(step.set) };
      const { args } = step;
      return {
        tool: step.tool,
        ...mannerOf(step),
        ...redactor.json({ ...(args && { args }), ...(step.expect !== undefined && { expect: step.expect }) }),
      };
    }),
    session: kept(Object.fromEntries(session)),
    origins: redactor.json(clean(Object.fromEntries(session.map(([key]) => [key, originOf(key)])), 'origins')),
    handoff: {
      ...redactor.json({ package: sent, result: clean(result, 'result'), spoken }),
      ...(state && { package: { ...redactor.json(sent as JsonObject), state } }),
      open: delivered ? open : Object.keys(spec.questions),
    },
  };
}

const byPlace = (value: unknown): Map<string, Scalar> =>
  new Map(leavesOf(value as Json).map((leaf) => [leaf.path.join('.'), leaf.value]));

/**
 * What hides the secrets of a stored fixture. It may be older than their declaration, and hold values that no run has now,
 * so they are told by their places: where this run's fixture is masked, and under a secret's or a credential's name.
 */
export function hiderOf(
  spec: Spec,
  outcome: Outcome,
  path: PathEvidence,
  redactor: Redactor,
  stored: Fixture,
): Redactor['json'] {
  const unmasked = { ...path, leaks: [], taint: undefined };
  const plain = byPlace(fixtureOf({ ...spec, secrets: [] }, outcome, unmasked, createRedactor([])));
  const masked = byPlace(fixtureOf(spec, outcome, path, redactor));
  const byName = byPlace({
    ...stored,
    session: maskedByName(spec.secrets, stored.session),
    steps: stored.steps.map((step) => (isObject(step) ? stepMaskedByName(spec.secrets, step) : step)),
  });
  const secrets = [...byPlace(stored)].filter(
    ([place, value]) =>
      masked.get(place) !== plain.get(place) ||
      byName.get(place) !== value ||
      (!place.startsWith('origins.') && isCredential(place.split('.').at(-1)!)),
  );
  const values = secrets.map(([, value]) => value).filter((value) => !isMask(value));
  const [old, whole] = [createRedactor(values), new Set(values)];
  const hide = (value: Json): Json => mapLeaves(value, (leaf) => (whole.has(leaf) ? maskOf(leaf) : leaf));
  return <T>(value: T) => redactor.json(old.json(hide(value as Json))) as T;
}
