import type { Gathered } from '../../evidence/measure.js';
import { unique } from '../../json/lists.js';
import type { Evidence, PathEvidence } from '../../model/evidence.js';
import type { Finding } from '../../model/report.js';
import type { ContractReview, SecretReview } from '../../model/review.js';
import { coveredBy, covers } from '../../notation/fact-name.js';
import { revealOf } from '../../notation/handoff.js';
import { deskViews } from './desk-view.js';
import { factPaths } from './fact-paths.js';
import { wordingReviews } from './wording-review.js';

function secretsOf({ spec }: Evidence, paths: PathEvidence[]): SecretReview[] {
  const leaks = paths.flatMap((path) => path.leaks);
  const freeTextLeaks = paths.flatMap((path) => path.freeTextLeaks);
  const tested = paths.flatMap(({ handoff, secretsSeen }) => (handoff?.delivered ? secretsSeen : []));
  // A name that was made from a secret is hidden in the evidence, and may then match no entry.
  const unlisted = leaks.map(({ secret }) => secret).filter((secret) => !coveredBy(spec.secrets, secret));
  return unique([...spec.secrets, ...unlisted]).map((secret) => {
    const leaked = leaks.filter((leak) => covers(secret, leak.secret)).map(({ where }) => where);
    const open = freeTextLeaks.filter((freeTextLeak) => freeTextLeak.secret === secret).map(({ argument }) => argument);
    const otherwise = open.length > 0 ? 'exposed' : tested.includes(secret) ? 'kept' : 'untested';
    return {
      secret,
      state: leaked.length > 0 ? 'leaked' : otherwise,
      where: unique(leaked.length > 0 ? leaked : open),
      reveals: Object.entries(spec.reveals ?? {}).flatMap(([name, fields]) =>
        covers(secret, name) || covers(name, secret) ? fields.map((reveal) => revealOf(reveal).field) : [],
      ),
    };
  });
}

/** Turns what was measured into the plain JSON that the launch review needs. It runs nothing. */
export function reviewOf(measured: Gathered, findings: Finding[]): ContractReview {
  const { evidence } = measured;
  const { spec, explored = [] } = evidence;
  const paths = [...evidence.paths, ...explored];
  const leaks = paths.some((path) => path.leaks.length + path.credentials.length > 0);
  const facts = factPaths(evidence);
  return {
    facts,
    wording: wordingReviews(evidence, findings, facts),
    desk: deskViews(measured, leaks),
    secrets: secretsOf(evidence, paths),
    internal: spec.internal,
    ignored: [...spec.ignore],
    rules: spec.rules ?? {},
  };
}
