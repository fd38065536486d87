import { firstOfEach } from '../json/lists.js';
import type { History } from '../model/contract.js';
import type { ReceiverEvidence } from '../model/evidence.js';
import { count } from '../text/messages.js';
import { describeHistory, historySeen, routePlace } from './shared/history.js';
import type { Rule } from './shared/rule.js';

function meets(expected: History, seen: History, { long }: ReceiverEvidence): boolean {
  // A summary may stand in the instructions, and a route that sends no history may still send a note of its own.
  if (expected === 'none' || expected === 'summary') return long!.arrived === 0;
  if (expected === 'all' || typeof seen !== 'object') return expected === seen;
  // A tool's call stays with its result, and the handoff's own call and result may be counted or not.
  return Math.abs(seen.last - expected.last) <= 2;
}

export const routeHistoryWrong: Rule<'route-history-wrong'> = {
  id: 'route-history-wrong',
  severity: 'error',
  description: 'The receiver asks again, or reads what was not meant for it.',
  needs: 'runs',
  check(evidence) {
    const expected = evidence.spec.handoff.history;
    const cases = evidence.paths.flatMap(({ journey, handoff, receiver }) => {
      const seen = receiver && historySeen(receiver);
      const isFine = !receiver || !expected || (seen && meets(expected, seen, receiver));
      return isFine ? [] : [{ journey, tool: handoff!.tool, receiver, seen }];
    });
    return firstOfEach(cases, ({ tool }) => tool).map(({ journey, tool, receiver: { to, short, long }, seen }) => {
      const about = { journey, place: routePlace(evidence, tool, to) };
      if (!seen) {
        const harm = `It is not known what history ${to} is given: the journey fails once other messages are added to it.`;
        return { ...about, uncertain: true, harm, fix: 'Add a customer step before the handoff, to see why.' };
      }
      const isMore =
        seen === 'all' || expected === 'none' || expected === 'summary' || Object(seen).last > Object(expected).last;
      return {
        ...about,
        harm: `${to} is given ${describeHistory(seen)}, not ${describeHistory(expected!)}, so it ${isMore ? 'reads what was not meant for it' : 'may ask what the customer has already said'}.`,
        details: [short!, long!].map(({ said, arrived, messages, characters }): [string, string] => [
          `after ${said} others`,
          `${arrived} of them arrive, in ${count(messages, 'message')} of ${characters} characters in all`,
        ]),
        fix: "Change what the route sends, or the contract's handoff.history.",
      };
    });
  },
};
