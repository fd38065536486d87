import { aboutCall, firstWith } from './shared/receipts.js';
import { blocksItsWording, type Rule } from './shared/rule.js';

export const receiptPendingUnsaid: Rule<'receipt-pending-unsaid'> = {
  id: 'receipt-pending-unsaid',
  severity: 'warning',
  description: 'The customer may believe that a pending action is done.',
  needs: 'runs',
  blocks: blocksItsWording,
  check: (evidence) => {
    // Where the model is left to give the reference, it is left this too, and one fix mends both.
    const left = firstWith(evidence, 'left-to-model').map(({ tool }) => tool);
    return firstWith(evidence, 'pending-unsaid')
      .filter(({ tool }) => !left.includes(tool))
      .map((call) => ({
        ...aboutCall(evidence, call),
        harm: `${call.tool} is still pending and no code says so, so the customer may leave believing that it is done.`,
        fix: 'Send a line from the tool that says it is pending.',
        fixSpeaks: true,
      }));
  },
};
