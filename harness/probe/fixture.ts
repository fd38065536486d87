import { isCredential } from '../guess/credential.js';
import { mayBeForADesk } from '../guess/effect.js';
import { isObject, leavesOf, mapLeaves, unwrap } from '../json/values.js';
import { stepMaskedByName, maskedByName } from '../match/mask-by-name.js';
import { createRedactor, isMask, maskOf, type Redactor } from '../match/redact.js';
import type { Spec } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { PathEvidence } from '../model/evidence.js';
import type { Json, JsonObject, Scalar } from '../model/json.js';
import type { Fixture } from '../model/stored.js';
import { contentOf, isAtOutlet, targetName } from '../notation/effects.js';
import { mannerOf } from '../notation/steps.js';
import { sessionAfter } from './facts.js';
import { fieldsOf, type Outcome } from './outcome.js';
import { NAMES, outputsOf, SPEECH } from './outputs.js';
import { sendingOf } from './sending.js';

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

/** What masks the parts of what the desk got that a finding reports, and nothing else. */
function maskerOf(path: PathEvidence, outcome: Outcome, redactor: Redactor): <T extends Json>(sent: T) => T {
  const outputs = [
    ...path.leaks.flatMap(({ output, outage }) => (outage === undefined ? output : [])),
    ...path.credentials.flatMap((credential) => credential.outputs),
  ];
  if (outputs.length === 0) return (sent) => sent;
  // A leak that the contract excuses may be in a form that the redactor does not know, so it is masked whole.
  const leaking = new Set(outputs.map((output) => outputsOf(outcome).get(output)));
  const mask = (leaf: Scalar): Scalar =>
    [...fieldsOf(leaf).values()].some((text) => leaking.has(text)) ? maskOf(leaf) : leaf;
  const masked = (sent: Json): Json => withoutTaint(mapLeaves(sent, mask), 'package', path, []);
  return <T extends Json>(sent: T) => (outputs.includes(NAMES) ? redactor.json(masked(sent)) : masked(sent)) as T;
}

/** A value with each string that holds JSON opened, so that a diff shows the field that changed. */
function opened(value: Json): Json {
  return mapLeaves(value, (leaf) => (unwrap(leaf) === leaf ? leaf : opened(unwrap(leaf))));
}

/** The effects that the desk was sent: those at an outlet, and the transfer's other writes on the same host. */
function sentIn({ trace: { ledger, handoffStep, steps } }: Outcome): Effect[] {
  const isSent = (effect: Effect): boolean =>
    isAtOutlet(effect) || (effect.desk !== undefined && effect.step === handoffStep && mayBeForADesk(effect));
  return ledger.filter(
    (effect) => !['result', 'route'].includes(effect.kind) && effect.step < steps.length && isSent(effect),
  );
}

/** What is kept of a written journey. */
export function fixtureOf(spec: Spec, outcome: Outcome, path: PathEvidence, redactor: Redactor): Fixture {
  const { trace } = outcome;
  const masked = maskerOf(path, outcome, redactor);
  const sent = masked(path.handoff?.package ?? null);
  const revealed = [...fieldsOf(sent).values()];
  const isSpoken = path.leaks.some(({ output, outage }) => output === SPEECH && outage === undefined);
  const spoken = (path.handoff?.spoken ?? []).map((text) => (isSpoken ? String(maskOf(text)) : text));
  const clean = <T extends Json>(value: T, root: string): T => withoutTaint(value, root, path, revealed);
  const { steps } = spec.journeys[path.journey]!;
  const last = (trace.handoffStep ?? steps.length) - 1;
  const session = Object.entries({ ...sessionAfter(trace, last), ...trace.tables });
  const originOf = (key: string): string => {
    const row = trace.ledger.findLast((effect) => effect.row && effect.step <= last && targetName(effect) === key);
    const step =
      steps[row?.step ?? trace.steps.slice(0, last + 1).findLastIndex(({ writes }) => Object.hasOwn(writes, key))];
    return !step ? 'start' : 'tool' in step ? `tool:${step.tool}` : 'set';
  };
  const open = path.verdicts
    .filter(({ status }) => status !== 'answered' && status !== 'not-applicable')
    .map(({ id }) => id);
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
      package: state ? { ...(sent as JsonObject), state } : sent,
      sent: sentIn(outcome).map((effect) => ({
        to: redactor.text(sendingOf(spec, outcome, effect).to),
        payload: masked(opened(effect.row ? effect.payload : contentOf(effect))),
        ...(effect.refused && { refused: true as const }),
      })),
      ...redactor.json({ result: clean(result, 'result'), spoken }),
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
  const unmasked = { ...path, leaks: [], credentials: [], taint: undefined };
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
