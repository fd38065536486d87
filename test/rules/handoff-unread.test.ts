import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { TICKET } from '../support/desk.js';

const finds = ['handoff-unread'];
const inList = { top: '\nexport const waiting = [];', transfer: `waiting.push(${TICKET}); return { ok: true };` };
const found = { start: { call: 'CA-3071' }, handoff: { package: undefined } };

pairs(
  {
    'a list that nothing takes from': {
      ...inList,
      broken: {},
      finds,
      sound: {
        files: { 'web/inbox.ts': "import { waiting } from '../agent/tools.js'; export const GET = () => waiting;" },
      },
    },
    'a file that nothing opens': {
      top: "import { appendFileSync } from 'node:fs';\nexport const QUEUE = 'callbacks.jsonl';",
      transfer: `appendFileSync(QUEUE, JSON.stringify(${TICKET})); return { ok: true };`,
      broken: {},
      finds,
      sound: { files: { 'web/inbox.ts': 'export const GET = () => fs.readFileSync(QUEUE);' } },
    },
  },
  found,
);

test('names the store', async () => {
  expect(await messages('handoff-unread', { ...found, ...inList })).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    transfer only puts the package in waiting, which no code of this project reads, so the customer may wait for a person who is never told.
    Send it to the desk, or show it in an inbox. If another system collects it, ignore this with that reason."
  `);
});
