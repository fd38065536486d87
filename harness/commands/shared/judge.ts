import type { Gathered } from '../../evidence/measure.js';
import { unasked } from '../../evidence/unmeasured.js';
import { unreadErrors } from '../../evidence/unrun.js';
import { firstOfEach } from '../../json/lists.js';
import { ownValue } from '../../json/values.js';
import type { Evidence, Variant } from '../../model/evidence.js';
import type { CheckError, Finding } from '../../model/report.js';
import type { Approval } from '../../model/stored.js';
import { fitsTemplate, keyWithoutNumbers, templateKey } from '../../notation/template.js';
import { fixtureOf, hiderOf } from '../../probe/fixture.js';
import { isNewError } from '../../report/status.js';
import { approvalBlocks, findingsOf } from '../../rules/index.js';
import { variantsOf } from '../../rules/shared/promises.js';
import { syncFixtures, type Recording, type Synced, type Writing } from '../../store/fixtures.js';
import { withoutSent } from '../../store/older-fixture.js';
import { contractBaseline, type BaselineOptions } from './baseline.js';

export interface Judgement {
  errors: CheckError[];
  findings: Finding[];
  /** The stored files that were written or removed. */
  changed: string[];
}

/** These say that a stored file is behind the agent, and nothing of the agent itself. */
const STALE = ['fixture-stale', 'baseline-stale'];

const LEAKS = ['secret-leaked', 'credential-in-payload'];

/** Whether a finding is a new fault of the agent, and so stands in the way of any approval. */
export function isAgentError(finding: Finding): boolean {
  return isNewError(finding) && ![...STALE, 'wording-unapproved'].includes(finding.rule);
}

function keepFixtures({ evidence, written, redactor }: Gathered, cwd: string, writing: Writing): Synced {
  const { spec, paths } = evidence;
  const recordings = paths.map((path, at): [string, Recording] => {
    const fixture = fixtureOf(spec, written[at]!, path, redactor);
    const { parts = [] } = written[at]!.trace.delivery ?? {};
    const asStored: Recording['asStored'] = (stored) => withoutSent(fixture, stored, parts, redactor.json);
    return [
      path.journey,
      { fixture, asStored, hiderOf: (stored) => hiderOf(spec, written[at]!, path, redactor, stored) },
    ];
  });
  return syncFixtures(spec.root, spec.id, new Map(recordings), cwd, writing);
}

/**
 * The evidence beside a stored approval. A variant keeps the spelling that it was approved in, and one that this search
 * did not reach stays while it may still be said, so that the seed decides nothing.
 */
export function withApproval({ evidence, maySay }: Gathered, approval: Approval | null): Evidence {
  const variantsWith = (id: string): Variant[] => {
    const stored = ownValue(approval?.wording, id);
    const approved = new Map((stored?.variants ?? []).map((text) => [templateKey(text), text]));
    const kept = [...approved.values()].filter((text) => maySay?.(text));
    const found = variantsOf(evidence, id).flatMap((variant) => {
      const text = approved.get(templateKey(variant.text)) ?? approved.get(keyWithoutNumbers(variant.text));
      // Another search may have heard what this one only read in the source.
      const wasHeard = !text && variant.unheardAt && kept.some((other) => fitsTemplate(other, variant.text));
      return wasHeard ? [] : { ...variant, text: text ?? variant.text };
    });
    return firstOfEach([...found, ...kept.map((text) => ({ text, line: text }))], ({ text }) => text);
  };
  const variants = Object.fromEntries(Object.keys(evidence.spec.wording).map((id) => [id, variantsWith(id)]));
  return { ...evidence, variants, approval };
}

/** The one verdict on a contract, for `check` and `approve` alike. Its evidence has the approval to judge by. */
export function judge(gathered: Gathered, options: BaselineOptions, writing: Writing): Judgement {
  const { evidence } = gathered;
  const hold = contractBaseline(evidence, options);
  let findings = findingsOf(evidence);
  // A leak that stands fails the check anyway, and mending it will change the fixtures.
  const leaks = findings.some(({ rule, severity }) => LEAKS.includes(rule) && severity === 'error');
  // Nor is what stand-ins did in a database's place what its fixtures hold.
  const { stale, changed }: Synced =
    leaks || evidence.spec.absent ? { stale: [], changed: [] } : keepFixtures(gathered, options.cwd, writing);
  if (stale.length > 0) findings = findingsOf({ ...evidence, staleFixtures: stale });
  const held = hold(findings);
  const errors = [...unreadErrors(evidence.scan), ...(held.findings.some(isAgentError) ? [] : unasked(gathered))];
  return { errors, findings: held.findings, changed: [...changed, ...held.changed] };
}

/**
 * A judgement's findings as the signer is shown them. What blocks the wording is an error, whatever excuses it. A stale
 * file is a warning, so that `approve` and `--update` may be run in either order.
 */
export function refusalsOf(evidence: Evidence, judged: Finding[]): Finding[] {
  const blocks = approvalBlocks(evidence);
  const isBlock = (finding: Finding): boolean =>
    blocks.some(({ rule, message }) => rule === finding.rule && message === finding.message);
  const others = judged
    .filter((finding) => finding.rule !== 'wording-unapproved' && !isBlock(finding))
    .map((finding): Finding => (STALE.includes(finding.rule) ? { ...finding, severity: 'warning' } : finding));
  return [...blocks, ...others];
}
