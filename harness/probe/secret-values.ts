import { createRedactor, type Redactor } from '../match/redact.js';
import { shows } from '../match/shows.js';
import type { Spec } from '../model/contract.js';
import type { PathEvidence, Verdict } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { coveredBy } from '../notation/fact-name.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';

/** Every value that a secret had in a run. */
export function secretValues({ secrets }: Spec, outcome: Outcome): Scalar[] {
  const facts = secrets.length > 0 ? [...outcome.facts.values()].filter((fact) => coveredBy(secrets, fact.name)) : [];
  return facts.flatMap((fact) => fact.versions.map((version) => version.value));
}

/** What hides the secrets of these runs, and the undeclared credentials that these paths sent. */
export function redactorFor(spec: Spec, outcomes: Outcome[], paths: PathEvidence[]): Redactor {
  return createRedactor([
    ...outcomes.flatMap((outcome) => secretValues(spec, outcome)),
    ...paths.flatMap(({ credentials }) => credentials.map(({ value }) => value)),
  ]);
}

/** A verdict quotes the package, which may leak. */
export function withoutSecretsQuoted({ context, base }: Replayer, verdict: Verdict): Verdict {
  const { wrong, labels, invented } = verdict;
  if (!(wrong ?? labels ?? invented) || context.spec.secrets.length === 0) return verdict;
  const { json } = redactorFor(context.spec, [...context.written, base], []);
  const quotes = (part: object): object =>
    Object.fromEntries(
      Object.entries(part).map(([key, value]) => [
        key,
        ['kind', 'field', 'fact', 'tool'].includes(key) ? value : json(value),
      ]),
    );
  return {
    ...verdict,
    wrong: wrong && quotes(wrong),
    labels: labels && quotes(labels),
    invented: invented && quotes(invented),
  } as Verdict;
}

/** Tells whether a text gives a secret away: it shows the value, or has it in a form that would have to be masked. */
export function givesAway(value: Scalar): (text: Scalar | undefined) => boolean {
  const redactor = createRedactor([value]);
  return (text) => shows(text, value) || (typeof text === 'string' && redactor.text(text) !== text);
}
