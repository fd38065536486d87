import type { Audit } from '../../../model/audit.js';
import type { ContractResult } from '../../../model/report.js';
import { gapsIn } from '../../audit-gaps.js';
import { counted, tally } from '../blocks.js';
import type { Figure, Status, Tone } from '../document.js';
import { FACT_STATUS } from './facts.js';
import { RECEIPT_STATUS } from './receipts.js';
import { SECRET_STATUS } from './secrets.js';
import { approvalOf } from './wording.js';

const WORST_FIRST: Tone[] = ['bad', 'warn', 'none'];

/** How many are good, beside the worst of the rest. If none was measured there is no figure. */
function tallyOf(label: string, statuses: Status[]): Figure {
  const having = (tone: Tone): Status[] => statuses.filter((status) => status.tone === tone);
  const [worst] = WORST_FIRST.flatMap(having);
  const like = statuses.filter((status) => status.label === worst?.label).length;
  return tally(label, having('good').length, having('none').length < statuses.length ? statuses.length : 0, {
    status: worst && { tone: worst.tone, label: `${worst.label}: ${like}` },
  });
}

export function contractFigures(contracts: ContractResult[]): Figure[] {
  const facts = contracts.flatMap(({ review }) => review?.facts ?? []).filter(({ state }) => state !== 'always-asked');
  const wording = contracts.flatMap((one) => one.review?.wording.map((entry) => approvalOf(entry)) ?? []);
  const secrets = contracts.flatMap(({ review }) => review?.secrets ?? []);
  const receipts = contracts.flatMap((one) => one.receipts ?? []);
  return [
    tallyOf(
      'Facts that reach the desk',
      facts.map(({ state }) => FACT_STATUS[state]),
    ),
    tallyOf('Wording approved', wording),
    tallyOf(
      'Secrets kept',
      secrets.map(({ state }) => SECRET_STATUS[state]),
    ),
    tallyOf(
      'Receipts correct',
      receipts.map(({ status }) => RECEIPT_STATUS[status]),
    ),
  ];
}

export function auditFigures(audit: Audit): Figure[] {
  const { receipts, logs, promises, coverage, review } = audit;
  const statusOf = (part: Parameters<typeof gapsIn>[1]): Status | undefined => {
    const label = gapsIn(audit, part);
    return label ? { tone: 'warn', label } : undefined;
  };
  const broken = (promises?.broken.length ?? 0) + (promises?.brokenOmitted ?? 0);
  const hasFields = Boolean(coverage?.questions.length);
  return [
    tally('Receipts in the same turn', receipts.sameTurn, receipts.issued, {
      status: statusOf('logs'),
      note: `references, in ${counted(logs?.conversations ?? 0, 'conversation')}`,
    }),
    tally('Promises broken or in doubt', broken, promises?.checked ?? 0, {
      status: statusOf('promises'),
      note: 'handoffs checked',
    }),
    tally('Package coverage', coverage?.complete ?? 0, hasFields ? coverage!.packages : 0, {
      status: statusOf('coverage'),
      note: 'packages have every measured field filled',
    }),
    tally('Reviewed calls with a repeat', review?.handoffsWithRepeat ?? 0, hasFields ? (review?.handoffs ?? 0) : 0, {
      status: statusOf('review'),
      note: 'the desk asked what the package had',
    }),
  ];
}
