import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { CLIENT, helpDesk, NOTES, OPEN, TICKET, TICKETS } from '../support/desk.js';

const finds = ['handoff-incomplete'];
const queued = (send: string) =>
  `${OPEN} await ${send}('tickets/' + id + '/notes', { queue: 'cards' }); return { ok: true };`;

pairs(
  {
    'a second request on the same host goes unchecked': {
      broken: { transfer: queued('post') },
      finds,
      sound: { transfer: queued('must') },
    },
    'a lasting fallback takes the package, and the contract does not know it': {
      top: `${CLIENT} import { appendFileSync } from 'node:fs';`,
      transfer: `await must('tickets', ${TICKET}).catch(() => appendFileSync('outbox.jsonl', JSON.stringify(${TICKET}))); return 'Done';`,
      broken: {},
      finds,
      sound: { handoff: { package: [{ request: TICKETS }, { file: 'outbox.jsonl', optional: true }] } },
    },
    'an outlet is sent nothing': {
      broken: { handoff: { package: [{ request: TICKETS }, { request: NOTES }] } },
      finds,
      sound: { handoff: { package: [{ request: TICKETS }, { request: NOTES, optional: true }] } },
    },
  },
  helpDesk,
);

test('names the part that was refused, and what has the answers', async () => {
  expect(await messages('handoff-incomplete', { ...helpDesk, transfer: queued('post') })).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    transfer reports success when 'POST https://desk.example/tickets/*/notes' is refused, so the customer may wait for a handoff that is half made.
    refused   'POST https://desk.example/tickets/*/notes' gets a bad status
    still     transfer returns the same flag as on success
    kept by   POST https://desk.example/tickets
    Wait for the desk's reply, and say so when it is a refusal. If the desk can do without it, list it, or what stands in for it, as an optional outlet."
  `);
});
