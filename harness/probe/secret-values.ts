import { createRedactor, type Redactor } from '../match/redact.js';
import { shows } from '../match/shows.js';
import type { Spec } from '../model/contract.js';
import type { PathEvidence, Verdict } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { coveredBy } from '../notation/fact-name.js';
import type { Outcome } from './outcome.js';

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
export function withoutSecretsQuoted(verdict: Verdict, { json, text }: Redactor): Verdict {
  const { wrong, labels, invented } = verdict;
  const masked = <T extends { label: Scalar | null }>(row: T): T => ({ ...row, label: json(row.label) });
  return {
    ...verdict,
    ...(wrong && 'label' in wrong && { wrong: masked(wrong) }),
    ...(wrong?.kind === 'misread' && { wrong: { ...wrong, given: text(wrong.given), shown: text(wrong.shown) } }),
    ...(labels && { labels: { ...labels, rows: labels.rows.map(masked) } }),
    ...(invented && { invented: { ...invented, value: text(invented.value) } }),
  };
}

/** Tells whether a text gives a secret away: it shows the value, or has it in a form that would have to be masked. */
export function givesAway(value: Scalar): (text: Scalar | undefined) => boolean {
  const redactor = createRedactor([value]);
  return (text) => shows(text, value) || (typeof text === 'string' && redactor.text(text) !== text);
}
