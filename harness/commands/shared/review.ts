import type { Gathered } from '../../evidence/measure.js';
import { unique } from '../../json/lists.js';
import type { Evidence, PathEvidence } from '../../model/evidence.js';
import type { Finding } from '../../model/report.js';
import type { ContractReview, DeskView, SecretReview, WordingReview } from '../../model/review.js';
import { coveredBy, covers } from '../../notation/fact-name.js';
import { revealOf } from '../../notation/handoff.js';
import { approvalBlocks, changesSinceApproval } from '../../rules/index.js';
import { reachOf } from '../../rules/shared/promises.js';
import { factPaths } from './fact-paths.js';
import { isAgentError } from './judge.js';

const LONGEST_VIEW = 6000;

function wordingOf(evidence: Evidence, findings: Finding[]): WordingReview[] {
  const errors = findings.filter(isAgentError);
  return Object.entries(evidence.spec.wording).map(([id, { spoken, source, rephrased = false }]) => {
    const { everything, questions } = reachOf(evidence, id);
    const blocks = approvalBlocks(evidence, [id]);
    // No wording is approved while any error stands.
    const own = blocks.length === 0 && changesSinceApproval(evidence, id) ? errors : blocks;
    return {
      id,
      spoken,
      everything,
      questions: [...questions],
      rephrased,
      ...('receipt' in source && { receipt: source.receipt }),
      blocks: own.map(({ rule, message }) => ({ rule, harm: message.split('\n')[0]! })),
    };
  });
}

function deskOf({ evidence, written, redactor }: Gathered, leaks: boolean): DeskView[] {
  return evidence.paths.map(({ journey, handoff }, at) => {
    if (!handoff?.delivered) return { journey, shows: handoff ? 'undelivered' : 'no-handoff' };
    // A leak may be in a form that no stand-in replaces.
    if (leaks) return { journey, shows: 'hidden' };
    const { screen } = written[at]!.trace;
    const sent = screen === undefined ? redactor.json(handoff.package) : redactor.text(screen);
    const text = typeof sent === 'string' ? sent : JSON.stringify(sent, null, 2);
    return {
      journey,
      shows: screen === undefined ? 'package' : 'screen',
      text: text.slice(0, LONGEST_VIEW),
      ...(text.length > LONGEST_VIEW && { cut: text.length - LONGEST_VIEW }),
    };
  });
}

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
  return {
    facts: factPaths(evidence),
    wording: wordingOf(evidence, findings),
    desk: deskOf(measured, leaks),
    secrets: secretsOf(evidence, paths),
    internal: spec.internal,
    ignored: [...spec.ignore],
    rules: spec.rules ?? {},
  };
}
