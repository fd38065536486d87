import { count } from '../text/messages.js';
import { inContract } from './shared/places.js';
import type { Draft, Rule } from './shared/rule.js';

export const receiptMissed: Rule<'receipt-missed'> = {
  id: 'receipt-missed',
  severity: 'error',
  description: 'In a saved conversation, a tool issued a reference and the customer was not given it in that turn.',
  needs: 'audit',
  audit: ({ audit: { logs }, spec }) => [
    ...(logs?.misses ?? []).map(({ conversation, file, line, turn, tool, reference, deliveredIn }): Draft => ({
      fact: tool,
      place: { file, line },
      subject: [conversation],
      harm: `In conversation ${conversation}, turn ${turn}, ${tool} issued ${reference}, and the customer ${
        deliveredIn === undefined ? 'was never told it' : `was not told it until turn ${deliveredIn}`
      }.`,
      fix: `Send the reference from ${tool} itself, and do not leave it to the model.`,
      fixSpeaks: true,
    })),
    ...Object.entries(logs?.unlisted ?? {}).map(([tool, amount]): Draft => ({
      fact: tool,
      place: inContract({ spec }, 'receipts'),
      harm: `${count(amount, 'more reference')} from ${tool} did not arrive in the same turn. They are counted, and not listed.`,
      fix: 'Audit fewer logs at a time to see each one.',
    })),
  ],
};
