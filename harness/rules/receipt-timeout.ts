import { unique } from '../json/lists.js';
import { quote } from './shared/promises.js';
import { aboutReceipt, judgedCalls } from './shared/receipts.js';
import { blocksItsWording, type Rule } from './shared/rule.js';

const shown = (seconds: number): string => `${Number(seconds.toFixed(2))} s`;

export const receiptTimeout: Rule<'receipt-timeout'> = {
  id: 'receipt-timeout',
  severity: 'error',
  description: 'The action stands, and the tool is cut off as if it had failed.',
  needs: 'runs',
  blocks: blocksItsWording,
  check: (evidence) => {
    const { voice } = evidence.spec;
    if (!voice) return [];
    const { limit: given, margin = 2, seconds = 3, characters = 100 } = voice === true ? {} : voice;
    const calls = judgedCalls(evidence).sort((a, b) => b.characters - a.characters);
    return unique(calls.map(({ tool }) => tool)).flatMap((tool) => {
      const longest = calls.find((call) => call.tool === tool)!;
      const limit = given ?? evidence.agent?.tools.find(({ name }) => name === tool)?.limit ?? Infinity;
      const spoken = (longest.characters * seconds) / characters;
      if (limit >= Number((spoken * margin).toFixed(6))) return [];
      return {
        ...aboutReceipt(evidence, tool),
        journey: longest.journey,
        harm: `${tool} may time out while it speaks its receipt. The action stands, and the customer is told that it failed or is asked to do it again.`,
        details: [
          ['code says', quote(longest.timed.join(' '))],
          ['takes', `${shown(spoken)}, for ${longest.characters} characters`],
          ['limit', shown(limit)],
        ],
        fix: `Raise the limit to at least ${Math.ceil(spoken * margin)} s, or shorten the receipt.`,
      };
    });
  },
};
