import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';

const screen = (text: string) => ({
  top: `export const screen = (sent) => ${text};`,
  handoff: { screen: { module: '../agent/tools.ts', export: 'screen' } },
});

pairs({
  'a screen that is typed by hand': {
    broken: screen("'City: Lisbon'"),
    finds: ['screen-not-derived city'],
    sound: screen("'City: ' + sent.city"),
  },
  'a screen that prefers a stored summary': {
    broken: screen('sent.summary ?? sent.city'),
    finds: ['screen-not-derived'],
    sound: screen('sent.city'),
  },
});

test('names the field that is ignored', async () => {
  expect(await messages('screen-not-derived', screen("'City: Lisbon'"))).toMatchInlineSnapshot(`
    "error specs/desk.contract.ts
    The package answers "Which city?", but the desk's screen does not show it, so the desk will ask.
    ignores    city
    renderer   ../agent/tools.ts
    Compute the screen from that field."
  `);
});

test('only warns of a planted summary', async () => {
  expect(await messages('screen-not-derived', screen('sent.summary ?? sent.city'))).toMatchInlineSnapshot(`
    "warning specs/desk.contract.ts
    The screen repeats whatever the package holds in summary, so the desk may read a summary that the fields contradict.
    renderer   ../agent/tools.ts
    Compute the summary from the fields each time the screen is drawn."
  `);
});
