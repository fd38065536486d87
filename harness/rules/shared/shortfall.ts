import type { Evidence } from '../../model/evidence.js';
import { lacksAPart, type reachOf } from './promises.js';
import { factsLeft, questionsWhere, savedFirst, type Sighting } from './questions.js';

/** What a promise covers and the desk is not known to get. */
export interface Shortfall {
  broken: Sighting[];
  /** What the customer gave that answers no question, and goes nowhere. */
  loose: ReturnType<typeof factsLeft>;
  facts: string[];
}

export function shortfallOf(evidence: Evidence, { everything, questions }: ReturnType<typeof reachOf>): Shortfall {
  const lost = questionsWhere(
    evidence,
    (verdict) =>
      questions.includes(verdict.id) &&
      (verdict.status === 'lost' || verdict.viaModel || lacksAPart(evidence, verdict)),
  );
  // On a generated path, a question is unknown whenever a made-up argument may be to blame.
  const paths = evidence.paths.filter(({ journey }) => Object.hasOwn(evidence.spec.journeys, journey));
  const unproved = questionsWhere(
    { ...evidence, paths },
    ({ id, status }) => status === 'unknown' && questions.includes(id),
  );
  const broken = [...lost, ...unproved.filter(({ verdict }) => !lost.some((other) => other.verdict.id === verdict.id))];
  const loose = everything
    ? factsLeft(evidence, 'unaccounted')
        .filter(({ said }) => said)
        .sort(savedFirst)
    : [];
  return { broken, loose, facts: [...broken.map(({ question }) => question.fact), ...loose.map(({ fact }) => fact)] };
}
