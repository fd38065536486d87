import { describeHistory } from '../../../rules/shared/history.js';
import type { Rule } from '../../../rules/shared/rule.js';
import type { AblScan } from '../scan/types.js';
import { historiesOf } from './shared/route-settings.js';

export const routeHistoryInvalid: Rule<'route-history-invalid', AblScan> = {
  id: 'route-history-invalid',
  severity: 'error',
  description:
    'The receiver gets the default history, usually the whole conversation, in place of the one that was meant.',
  needs: 'scan',
  check: (evidence) =>
    historiesOf(evidence).flatMap(({ written, effective, from, to, place }) => {
      if (!written?.fault) return [];
      const sent = effective === 'auto' ? 'what auto chooses' : describeHistory(effective);
      const effect =
        written.fault === 'rejected' ? 'the agent does not compile' : `${to} gets the default, which is ${sent}`;
      return {
        place,
        subject: [from, to, written.text],
        harm: `The history "${written.text}" on the route to ${to} is not a strategy, so ${effect}.`,
        fix: /^summary/i.test(written.text)
          ? 'Write summary_only.'
          : 'Write full, none, summary_only, auto, last_5, or a block with mode: last_n and a count above 0.',
      };
    }),
};
