import { firstOfEach } from '../json/lists.js';
import type { PathEvidence, Verdict } from '../model/evidence.js';
import { describeSending, sentPlace } from './shared/effects.js';
import { deliveries } from './shared/questions.js';
import type { Rule } from './shared/rule.js';

/** An agent that sends what it gathered, and never learns who it is talking to, may leave that to its channel. */
function isCold({ anonymous, verdicts, handoff }: PathEvidence): boolean {
  const isGathered = ({ status, origin }: Verdict): boolean =>
    status === 'answered' && Object(origin).tool !== handoff!.tool;
  return anonymous!.isKnown || !verdicts.some(isGathered);
}

export const handoffAnonymous: Rule<'handoff-anonymous'> = {
  id: 'handoff-anonymous',
  severity: 'warning',
  description: 'The desk cannot tell whose handoff it is.',
  needs: 'runs',
  check(evidence) {
    const delivered = deliveries(evidence);
    // A customer who asks for a person at once has given no name, and that is no fault of the transfer.
    const naming = delivered.flatMap(({ anonymous, verdicts, handoff }) =>
      // A lost answer may be the very one that says who it is, and has its own finding.
      anonymous && !verdicts.some(({ status }) => status === 'lost') ? [] : handoff.tool,
    );
    const anonymous = delivered.filter(({ handoff }) => !naming.includes(handoff.tool));
    return firstOfEach(anonymous, ({ handoff }) => handoff.tool).map((path) => ({
      journey: path.journey,
      place: sentPlace(evidence, path),
      subject: [path.handoff.tool],
      severity: anonymous.some(isCold) ? undefined : 'advice',
      harm: path.anonymous!.isOnlyAFlag
        ? `${path.handoff.tool} only sets a flag on a record, so nobody is told, and whoever finds it must start by asking what it is about.`
        : `Nothing that ${path.handoff.tool} sends says who the customer is or which conversation this is, so the person who takes over must start by asking.`,
      details: [['it sends', describeSending(path.handoff.sent)]],
      fix: path.anonymous!.isOnlyAFlag
        ? 'Tell a person, and say why. If your inbox shows flagged conversations, ignore this with that reason.'
        : "Send the conversation's id, or the customer's name, number or address.",
    }));
  },
};
