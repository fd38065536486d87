import type { Spec } from '../model/contract.js';
import type { PathEvidence } from '../model/evidence.js';
import type { JsonObject } from '../model/json.js';
import type { Fixture } from '../model/stored.js';
import { argumentName, coveredBy } from '../value/fact-name.js';
import { mapLeaves } from '../value/json.js';
import { standIn, type Redactor } from '../value/redact.js';
import { sessionAfter } from './facts.js';
import type { Outcome } from './outcome.js';

/** What is kept of a written journey. Secrets are replaced by name first, since a short one cannot be found by value. */
export function fixtureOf(
  spec: Spec,
  journey: string,
  { trace }: Outcome,
  path: PathEvidence,
  redactor: Redactor,
): Fixture {
  const hide = (values: JsonObject, nameOf = (parts: string[]): string => parts.join('.')): JsonObject =>
    mapLeaves(values, (leaf, parts) => (coveredBy(spec.secrets, nameOf(parts)) ? standIn(leaf) : leaf)) as JsonObject;
  const { steps } = spec.journeys[journey]!;
  const last = (trace.handoffStep ?? steps.length) - 1;
  const session = Object.entries(sessionAfter(trace, last));
  const originOf = (key: string): string => {
    const step = steps[trace.steps.slice(0, last + 1).findLastIndex(({ writes }) => Object.hasOwn(writes, key))];
    return !step ? 'start' : 'tool' in step ? `tool:${step.tool}` : 'set';
  };
  const open = path.verdicts.filter(({ status }) => status !== 'answered').map(({ id }) => id);
  const { package: sent = null, result = null, spoken = [], delivered } = path.handoff ?? {};
  return {
    version: 1,
    steps: steps.map((step) => {
      if ('customer' in step) return redactor.json(step);
      if ('set' in step) return { set: redactor.json(hide(step.set)) };
      const args = step.args && hide(step.args, (parts) => argumentName(step.tool, parts));
      return {
        tool: step.tool,
        ...redactor.json({ ...(args && { args }), ...(step.expect !== undefined && { expect: step.expect }) }),
      };
    }),
    session: redactor.json(hide(Object.fromEntries(session))),
    origins: redactor.json(Object.fromEntries(session.map(([key]) => [key, originOf(key)]))),
    handoff: {
      ...redactor.json({ package: sent, result, spoken }),
      open: delivered ? open : Object.keys(spec.questions),
    },
  };
}
