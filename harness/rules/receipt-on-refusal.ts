import { aboutCall, firstWith } from './shared/receipts.js';
import { blocksItsWording, type Rule } from './shared/rule.js';

const OTHERWISE = "If this result is a success, correct the receipt's match.";

export const receiptOnRefusal: Rule<'receipt-on-refusal'> = {
  id: 'receipt-on-refusal',
  severity: 'error',
  description: 'The customer waits for something that was not done.',
  needs: 'runs',
  blocks: blocksItsWording,
  check: (evidence) => [
    ...firstWith(evidence, 'on-refusal').map((call) => ({
      ...aboutCall(evidence, call),
      harm: `${call.tool} does not succeed and the customer gets a receipt, so they will wait for something that never happens.`,
      fix: `Send the receipt only after the action has succeeded. ${OTHERWISE}`,
    })),
    ...firstWith(evidence, 'premature').map((call) => ({
      ...aboutCall(evidence, call),
      subject: ['pending'],
      harm: `${call.tool} is still pending and the customer is told that it is done, though it may yet fail.`,
      fix: `Say that it is pending. ${OTHERWISE}`,
      fixSpeaks: true,
    })),
  ],
};
