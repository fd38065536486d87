import { quote } from './shared/promises.js';
import { aboutCall, firstWith, type JudgedCall } from './shared/receipts.js';
import { blocksItsWording, type Rule } from './shared/rule.js';

function fixFor({ requests: [request], isSentLater, rephrased }: JudgedCall, isMute: boolean): string {
  if (rephrased)
    return `A model may reword ${quote(rephrased)} and drop the reference. Remove \`rephrase: true\` from that response.`;
  if (isSentLater)
    return 'Code sends it only after the customer has spoken again. Send it from this tool, before it returns.';
  if (request)
    return `Send it from the tool. If ${request} already reaches the customer, name that in the receipt's via.`;
  return isMute
    ? "This SDK gives a tool no way to speak. Send it from the code that reads the run's results, and audit the logs for it."
    : 'Send it from the tool, before it returns. An instruction to the model is not enough.';
}

export const receiptLeftToModel: Rule<'receipt-left-to-model'> = {
  id: 'receipt-left-to-model',
  severity: 'error',
  description: 'The customer may never get their reference.',
  needs: 'runs',
  blocks: blocksItsWording,
  check: (evidence) => {
    const wrong = firstWith(evidence, 'wrong').map(({ tool }) => tool);
    const isMute = evidence.agent?.isMute === true;
    return firstWith(evidence, 'left-to-model')
      .filter(({ tool, when }) => !when || !wrong.includes(tool))
      .map((call) => ({
        ...aboutCall(evidence, call),
        // The reference may be on its way by a request, or, where no journey shows it, by a tool that was not called.
        uncertain: isMute || call.requests.length > 0 || call.when !== undefined,
        harm: `${call.tool} succeeds and no code sends its reference in that turn, so the customer gets it only if the model says it.`,
        fix: fixFor(call, isMute),
      }));
  },
};
