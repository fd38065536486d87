import { firstOfEach } from '../json/lists.js';
import { isObject } from '../json/values.js';
import type { Evidence, HandoffEvidence } from '../model/evidence.js';
import { aboutRefusal, describeOutlet, describeSending } from './shared/effects.js';
import { toolPlace } from './shared/places.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';

function whereLooked({ spec }: Evidence, { result }: HandoffEvidence): string {
  const { outlets } = spec.handoff;
  if (outlets.length === 0) return "a request, a row, a file or a mock's call that is for no model, log or metric";
  const fields = isObject(result) ? `, which has ${Object.keys(result).join(', ') || 'no fields'}` : '';
  return outlets.flatMap((outlet) => (describeOutlet(outlet) ?? '') + ('result' in outlet ? fields : '')).join(' or ');
}

function refused(evidence: Evidence, { hidden }: HandoffEvidence): Draft[] {
  return hidden
    .filter(({ isPart }) => !isPart)
    .map((refusal) => ({
      ...aboutRefusal(evidence, refusal),
      subject: [refusal.tool, refusal.isOnRetry ? 'retried' : 'refused'],
      harm: `${refusal.tool} reports success when ${refusal.isOnRetry ? 'it is called again after the desk refused' : 'the desk refuses'} the package, so the customer waits for a person who has nothing.`,
      // The customer hears something else than on success, and that may be the truth.
      // Code that a run did not enter may be what tells them.
      uncertain:
        refusal.claim.besides === 'speech' ||
        refusal.isLate ||
        (refusal.claim.by === 'silence' && Boolean(evidence.spec.agent.handlers)),
    }));
}

function unsent(evidence: Evidence, handoff: HandoffEvidence, isWritten: boolean): Draft[] {
  const { tool, delivered, claimsSuccess, elsewhere } = handoff;
  // A generated call may take a branch that reaches a person in a way that the contract does not name.
  const mayHaveArrived = !isWritten && elsewhere?.hasAnswers;
  if (delivered || handoff.refused || handoff.openEnd || !claimsSuccess || (mayHaveArrived && !elsewhere.isOwed))
    return [];
  return [
    {
      place: toolPlace(evidence, tool),
      subject: [tool],
      uncertain: mayHaveArrived,
      harm: `${tool} sends no package, so the ${recipient(evidence)} will ask the customer for everything again.`,
      details: [
        ['looked for', whereLooked(evidence, handoff)],
        ['it sends', describeSending(elsewhere)],
      ],
      fix:
        evidence.spec.handoff.outlets.length === 0
          ? 'Send the package. If the result is the package, or a function of yours takes it, say so in handoff.package.'
          : 'Send the package, or correct handoff.package. If it is sent from a timer, set handoff.settleMs.',
    },
  ];
}

export const handoffUndelivered: Rule<'handoff-undelivered'> = {
  id: 'handoff-undelivered',
  severity: 'error',
  description: 'The customer reaches a person who has nothing.',
  needs: 'paths',
  blocks: () => true,
  check(evidence) {
    const drafts = evidence.paths.flatMap(({ journey, handoff }) => {
      const isWritten = Object.hasOwn(evidence.spec.journeys, journey);
      const own = handoff ? [...refused(evidence, handoff), ...unsent(evidence, handoff, isWritten)] : [];
      return own.map((draft) => ({ ...draft, journey }));
    });
    const firmFirst = drafts.sort((a, b) => Number(a.uncertain ?? false) - Number(b.uncertain ?? false));
    return firstOfEach(firmFirst, ({ harm }) => harm);
  },
};
