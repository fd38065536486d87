import { aboutCall, firstWith } from './shared/receipts.js';
import { blocksItsWording, type Rule } from './shared/rule.js';

export const receiptWrong: Rule<'receipt-wrong'> = {
  id: 'receipt-wrong',
  severity: 'error',
  description: 'The customer writes down a reference that finds nothing.',
  needs: 'runs',
  blocks: blocksItsWording,
  check: (evidence) =>
    firstWith(evidence, 'wrong').map((call) => ({
      ...aboutCall(evidence, call),
      // A tool that ignores a failed request has no reference at all. No journey asked for that case.
      uncertain: call.when !== undefined && call.reference === undefined,
      harm: `The customer is given another reference than the one that ${call.tool} returned, and nobody will find their case by it.`,
      fix: "Build the receipt from the action's own result, once that is known to be a success.",
    })),
};
