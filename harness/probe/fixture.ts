import type { Spec } from '../model/contract.js';
import type { PathEvidence } from '../model/evidence.js';
import type { Json, JsonObject, Scalar } from '../model/json.js';
import type { Fixture } from '../model/stored.js';
import { isObject, mapLeaves } from '../value/json.js';
import { standIn, type Redactor } from '../value/redact.js';
import { stepWithStandIns, withStandIns } from '../value/stand-ins.js';
import { mannerOf } from '../value/steps.js';
import { sessionAfter } from './facts.js';
import type { Outcome } from './outcome.js';

/** Replaces what was made from a secret, in whatever encoding. What the package may reveal is kept. */
function withoutResidue<T extends Json>(value: T, root: string, { residue }: PathEvidence, sent: Outcome['fields']): T {
  const fields = new Set(residue?.fields);
  const isRevealed = (leaf: Scalar): boolean => String(leaf).length > 2 && [...sent.values()].includes(leaf);
  const renamed = (part: Json): Json => {
    if (!isObject(part)) return Array.isArray(part) ? part.map(renamed) : part;
    return Object.fromEntries(
      Object.entries(part).map(([key, inner]) => [residue?.keys.includes(key) ? standIn(key) : key, renamed(inner)]),
    );
  };
  return renamed(
    mapLeaves(value, (leaf, path) => (fields.has(path.join('.')) && !isRevealed(leaf) ? standIn(leaf) : leaf), [root]),
  ) as T;
}

/** What is kept of a written journey. */
export function fixtureOf(
  spec: Spec,
  journey: string,
  { trace, fields }: Outcome,
  path: PathEvidence,
  redactor: Redactor,
): Fixture {
  const clean = <T extends Json>(value: T, root: string): T => withoutResidue(value, root, path, fields);
  const { steps } = spec.journeys[journey]!;
  const last = (trace.handoffStep ?? steps.length) - 1;
  const session = Object.entries(sessionAfter(trace, last));
  const originOf = (key: string): string => {
    const step = steps[trace.steps.slice(0, last + 1).findLastIndex(({ writes }) => Object.hasOwn(writes, key))];
    return !step ? 'start' : 'tool' in step ? `tool:${step.tool}` : 'set';
  };
  const open = path.verdicts.filter(({ status }) => status !== 'answered').map(({ id }) => id);
  const { package: sent = null, result = null, spoken = [], delivered } = path.handoff ?? {};
  const kept = (state: JsonObject): JsonObject => redactor.json(clean(withStandIns(spec.secrets, state), 'session'));
  // The receiver's model cannot see its state, so only the fixture has that part of the package.
  const state = path.receiver && kept(sessionAfter(trace, trace.delivery!.step));
  return {
    version: 1,
    steps: steps.map((written) => {
      const step = stepWithStandIns(spec.secrets, written);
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
