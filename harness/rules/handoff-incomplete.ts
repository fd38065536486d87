import { firstOfEach } from '../json/lists.js';
import { aboutRefusal, describeOutlet, describeSending, sentPlace } from './shared/effects.js';
import type { Draft, Rule } from './shared/rule.js';

export const handoffIncomplete: Rule<'handoff-incomplete'> = {
  id: 'handoff-incomplete',
  severity: 'warning',
  description: 'The desk has the answers, and may never see the customer.',
  needs: 'paths',
  check(evidence) {
    const handoffs = evidence.paths.flatMap((path) => (path.handoff ? { path, ...path.handoff } : []));
    const lost = handoffs.flatMap(({ hidden }) => hidden.flatMap(({ isPart, to }) => (isPart ? [] : to)));
    const drafts = handoffs.flatMap(({ path, tool, hidden, unused, sent }): Draft[] => [
      ...hidden
        .filter(({ isPart, to }) => isPart && !lost.includes(to))
        .map((refusal) => {
          const about = aboutRefusal(evidence, refusal);
          return {
            ...about,
            journey: path.journey,
            subject: [refusal.tool, refusal.to],
            harm: `${refusal.tool} reports success when '${refusal.to}' is refused, so the customer may wait for a handoff that is half made.`,
            fix: `${about.fix} If the desk can do without it, list it, or what stands in for it, as an optional outlet.`,
          };
        }),
      ...unused.map((index) => {
        const outlet = describeOutlet(evidence.spec.handoff.outlets[index]!)!;
        return {
          journey: path.journey,
          place: sentPlace(evidence, path),
          subject: [tool, outlet],
          harm: `${tool} leaves one of the desk's outlets unused, so the customer may wait for a handoff that is half made.`,
          details: [
            ['looked for', outlet],
            ['it sends', describeSending(sent)],
          ] satisfies Draft['details'],
          fix: 'Send that part too. If a handoff need not use it, give the outlet optional: true.',
        };
      }),
    ]);
    return firstOfEach(drafts, ({ subject }) => String(subject));
  },
};
