import { firstOfEach } from '../json/lists.js';
import { pathText } from '../json/path.js';
import type { Evidence } from '../model/evidence.js';
import { toolPlace } from './shared/places.js';
import { quote } from './shared/promises.js';
import { aboutCall, firstWith, type JudgedCall } from './shared/receipts.js';
import { blocksItsWording, type Draft, type Rule } from './shared/rule.js';

function fixFor(
  { requests: [request], isSentLater, rephrased }: Pick<JudgedCall, 'requests' | 'isSentLater' | 'rephrased'>,
  isMute: boolean,
): string {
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

function ofListed(evidence: Evidence, isMute: boolean): Draft[] {
  const wrong = firstWith(evidence, 'wrong').map(({ tool }) => tool);
  return firstWith(evidence, 'left-to-model')
    .filter(({ tool, when }) => !when || !wrong.includes(tool))
    .map((call) => ({
      ...aboutCall(evidence, call),
      // The reference may be on its way by a request, or, where no journey shows it, by a tool that was not called.
      uncertain: isMute || call.requests.length > 0 || call.when !== undefined,
      harm: `${call.tool} succeeds and no code sends its reference in that turn, so the customer gets it only if the model says it.`,
      fix: fixFor(call, isMute),
      fixSpeaks: true,
    }));
}

/** That a tool is an action, and that its customer needs the reference, are guesses. So these are never errors. */
function ofUnlisted(evidence: Evidence, isMute: boolean): Draft[] {
  const { handoff, standIns } = evidence.spec;
  const all = evidence.paths.flatMap(({ journey, unlistedReceipts = [] }) =>
    unlistedReceipts.map((unlisted) => ({ ...unlisted, journey })),
  );
  return firstOfEach(all, ({ receipt }) => receipt.tool).map((unlisted) => {
    const { journey, receipt, reference, isSurelyMade, isNamed, isCarried, isSentLater } = unlisted;
    const { tool } = receipt;
    const path = pathText(receipt.reference);
    // A customer who is handed to a person may need no reference, and code that did not run may be what says it.
    const mayBeSound = isCarried || isMute || standIns !== undefined || handoff.tools.includes(tool);
    return {
      ...{ journey, fact: `${tool}()${path && `.${path}`}`, place: toolPlace(evidence, tool) },
      severity: isSurelyMade && isNamed && !mayBeSound ? 'warning' : 'advice',
      uncertain: true,
      harm: `${tool} seems to issue a reference, and no code sends it in that turn, so the customer gets it only if the model says it.`,
      details: [
        ['returned', reference],
        ['add', `receipts: [{ tool: '${tool}', reference: ${path ? `'${path}'` : '[]'} }]`],
      ],
      fix: `${fixFor({ requests: isCarried ? ['a request'] : [], isSentLater }, isMute)} If the customer does not need it, ignore this rule for that fact.`,
      fixSpeaks: true,
    };
  });
}

export const receiptLeftToModel: Rule<'receipt-left-to-model'> = {
  id: 'receipt-left-to-model',
  severity: 'error',
  description: 'The customer may never get their reference.',
  needs: 'runs',
  blocks: blocksItsWording,
  check: (evidence) => {
    const isMute = evidence.agent?.isMute === true;
    return [...ofListed(evidence, isMute), ...ofUnlisted(evidence, isMute)];
  },
};
