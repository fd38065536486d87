import type { ReceiptTally } from '../model/audit.js';
import { count } from '../text/messages.js';
import { inContract } from './shared/places.js';
import type { Draft, Rule } from './shared/rule.js';

function doubtAbout({ tool, reference, results, issuing, bare, firstBare, hint }: ReceiptTally): Draft | undefined {
  const guess = hint === undefined ? '' : ` Did you mean "${hint}"?`;
  if (results === 0) {
    return {
      harm: `No log has a result of ${tool}, so none of its receipts was checked.`,
      fix: `Check the tool's name, and that the logs keep tool results.${guess}`,
    };
  }
  if (firstBare) {
    const { conversation, turn, file, line } = firstBare;
    return {
      harm: `${tool} succeeded ${count(bare, 'time')} with no reference at "${reference}", so the customer may have had none.`,
      details: [['first', `conversation ${conversation}, turn ${turn}   ${file}:${line}`]],
      fix: `Check the receipt's reference and match, and what the tool returned.${guess}`,
    };
  }
  if (issuing > 0) return undefined;
  return {
    harm: `${tool} has ${count(results, 'result')} in the logs, and none is a success with a reference at "${reference}".`,
    fix: `If it did succeed, check the receipt's reference and match.${guess}`,
  };
}

export const receiptUnseen: Rule<'receipt-unseen'> = {
  id: 'receipt-unseen',
  severity: 'warning',
  description:
    'An entry of `receipts` measured less than it seems to: its tool has no result in the logs, none of its results issued a reference, or a success had none.',
  needs: 'audit',
  audit: ({ audit: { logs }, spec }) =>
    (logs?.tools ?? []).flatMap((tally) => {
      const doubt = doubtAbout(tally);
      return doubt ? [{ ...doubt, fact: tally.tool, place: inContract({ spec }, 'receipts') }] : [];
    }),
};
