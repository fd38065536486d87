import { firstOfEach } from '../json/lists.js';
import { describeHistory, historySeen, routePlace } from './shared/history.js';
import type { Rule } from './shared/rule.js';

export const routeHistoryShort: Rule<'route-history-short'> = {
  id: 'route-history-short',
  severity: 'warning',
  description: 'In a longer conversation, the receiver asks again.',
  needs: 'runs',
  check(evidence) {
    const cases = evidence.paths.flatMap(({ journey, handoff, receiver }) =>
      (receiver?.long?.lost ?? []).map((question) => ({ journey, question, tool: handoff!.tool, receiver: receiver! })),
    );
    return firstOfEach(cases, ({ question }) => question).map(({ journey, question, tool, receiver }) => {
      const { ask, fact } = evidence.spec.questions[question]!;
      const { said } = receiver.short?.lost.includes(question) ? receiver.short : receiver.long!;
      const seen = historySeen(receiver);
      return {
        ...{ journey, question, fact, place: routePlace(evidence, tool, receiver.to) },
        harm: `After ${said} other messages, ${receiver.to} will ask "${ask}" again: only the history holds the answer.`,
        details: [['it is given', seen && describeHistory(seen)]],
        fix: `Pass ${fact} itself, or show it in the receiver's instructions.`,
      };
    });
  },
};
