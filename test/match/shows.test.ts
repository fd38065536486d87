import { expect, test } from 'vitest';
import { shows } from '../../harness/match/shows.js';

test.each([
  ['ANA-SILVA', 'Ana Silva'],
  ['Jose Muller', 'José Müller'],
  ['ΟΔΥΣΣΕΑΣ', 'Οδυσσέας'],
  ['お客様は山田太郎様です', '山田太郎'],
  ['?name=Ana%20Silva', 'Ana Silva'],
  ['token QW5hIFNpbHZh', 'Ana Silva'],
  ['AT&amp;T', 'AT&T'],
  ['\\u5c71\\u7530', '山田'],
  ['1.249,50 €', 1249.5],
  ["CHF 1'200.00", 1200],
  ['14 de marzo de 2026', '2026-03-14'],
  ['Mar 14, 2026, 3:30 PM', '2026-03-14T15:30:00Z'],
  ['seat 4, row B', 4],
])('%s shows %s', (field, value) => {
  expect(shows(field, value)).toBe(true);
});

test.each([
  ['priority', 'Rio'],
  ['order 148210', '4821'],
  ['seat 14', 4],
  ['15 March 2026', '2026-03-14'],
  ['14 March 2026', '2026-03-14T15:30:00Z'],
  ['anything', ' '],
])('%s does not show %s', (field, value) => {
  expect(shows(field, value)).toBe(false);
});
