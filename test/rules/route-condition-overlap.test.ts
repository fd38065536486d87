import { ablScans, entry, handoffs } from '../support/abl.js';
import { BAYS } from '../support/abl-routes.js';

const at = (line, severity = 'warning') => `${severity} route-condition-overlap desk:${line}`;
const two = (first, second) => ({ Desk: handoffs(entry('Tyres', first), entry('Paint', second)), ...BAYS });
const is = (category) => `WHEN: intent.category == "${category}"`;

ablScans('route-condition-overlap', {
  'different categories': [two(is('a'), is('b'))],
  'the same category': [two(is('a'), is('a')), at(6)],
  'a shared category': [two('WHEN: intent.category IN ["a", "b"]', `${is('c')} OR intent.category == "b"`), at(6)],
  'the same prose': [two('WHEN: "Wants tyres"', 'WHEN: "Wants tyres"'), at(6)],
  'a catch-all first': [two('WHEN: true', 'WHEN: "Wants paint"'), at(6)],
  'a catch-all last': [two(is('a'), 'WHEN: true')],
  'a short text first': [two('WHEN: input contains "tow"', 'WHEN: input.contains("tow bar")'), at(6)],
  'a long text first': [two('WHEN: input contains "tow bar"', 'WHEN: input contains "tow"')],
  'one category, told apart': [two(`${is('a')} AND user.tier == 1`, `${is('a')} AND user.tier == 2`)],
  'priority that agrees with position': [two(`${is('a')}\nPRIORITY: 1`, `${is('a')}\nPRIORITY: 2`)],
  'priority against position': [two(`${is('a')}\nPRIORITY: 2`, `${is('a')}\nPRIORITY: 1`), at(7)],
  'a stand-in for a route that may be off': [two(`${is('a')}\nENABLED_WHEN: env.OPEN == true`, is('a'))],
});
