import { describeHistory } from './shared/history.js';
import { historiesOf } from './shared/route-settings.js';
import type { Rule } from './shared/rule.js';

export const routeHistoryInvalid: Rule = {
  id: 'route-history-invalid',
  severity: 'error',
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence).flatMap(({ written, effective, to, place }) => {
      if (!written?.fault) return [];
      const sent = effective === 'auto' ? 'what auto chooses' : describeHistory(effective);
      const effect =
        written.fault === 'rejected' ? 'the agent does not compile' : `${to} gets the default, which is ${sent}`;
      return {
        place,
        harm: `The history "${written.text}" on the route to ${to} is not a strategy, so ${effect}.`,
        fix: /^summary/i.test(written.text)
          ? 'Write summary_only.'
          : 'Write full, none, summary_only, auto, last_5, or a block with mode: last_n and a count above 0.',
      };
    }),
};
