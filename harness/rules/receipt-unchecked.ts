import { inContract } from './shared/places.js';
import { aboutReceipt, judgedCalls } from './shared/receipts.js';
import { blocksItsWording, type Rule } from './shared/rule.js';

export const receiptUnchecked: Rule<'receipt-unchecked'> = {
  id: 'receipt-unchecked',
  severity: 'warning',
  description: 'Nothing is known of a receipt.',
  needs: 'runs',
  blocks: blocksItsWording,
  check: (evidence) => {
    const calls = judgedCalls(evidence);
    return (evidence.spec.receipts ?? []).flatMap(({ tool, match }, at) => {
      if (calls.some(({ entry, outcome }) => entry === at && outcome === 'success')) return [];
      const isCalled = calls.some((call) => call.tool === tool);
      const hasRaised = evidence.paths.some(({ raised }) => raised?.some((call) => call.tool === tool));
      return {
        ...aboutReceipt(evidence, tool),
        place: inContract(evidence, 'receipts'),
        harm: `${isCalled ? `${tool} succeeds in no journey` : `No journey calls ${tool}`}, so it is not known whether the customer gets its reference.`,
        details: [['a success', isCalled && match ? JSON.stringify(match) : undefined]],
        fix: hasRaised ? 'Mend the error that it raises.' : 'Add a journey in which it succeeds.',
      };
    });
  },
};
