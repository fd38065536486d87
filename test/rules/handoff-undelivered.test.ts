import { expect, test } from 'vitest';
import { DESK, messages, pairs, post, save, overHttp } from '../probe/cases.js';

const UNDELIVERED = ['handoff-undelivered'];
const deaf = `${post()}; return { ok: true };`;
const honest = `return { ok: (${post()}).ok };`;

pairs({
  'nothing is sent, and the package rules are skipped': {
    broken: { transfer: 'return { ok: true };' },
    finds: UNDELIVERED,
    sound: {},
  },
  'success is reported after a refusal': {
    ...overHttp,
    broken: { transfer: deaf },
    finds: UNDELIVERED,
    sound: { transfer: honest },
  },
  'an honest failure in a journey': {
    ...overHttp,
    journeys: {
      up: [save('Lisbon'), 'transfer'],
      down: { backend: { [DESK]: { status: 503 } }, steps: [save('Lisbon'), 'transfer'] },
    },
    broken: { transfer: deaf },
    finds: UNDELIVERED,
    sound: { transfer: honest },
  },
  'sent from a timer': {
    ...overHttp,
    transfer: `setTimeout(async () => ${post()}, 5000);`,
    broken: {},
    finds: UNDELIVERED,
    sound: { handoff: { ...overHttp.handoff, settleMs: 6000 } },
  },
});

test('says where it looked', async () => {
  expect(await messages('handoff-undelivered', { transfer: 'return { payload: state.city };' })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    transfer sends no package, so the desk will ask the customer for everything again.
    looked for   package in the result, which has payload
    Send the package, or correct handoff.package. If it is sent from a timer, set handoff.settleMs."
  `);
});

test('says that a refusal is hidden', async () => {
  expect(await messages('handoff-undelivered', { ...overHttp, transfer: deaf })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    transfer reports success when the desk refuses the package, so the customer waits for a person who has nothing.
    refused   'POST https://desk.example/tickets' gets a bad status
    still     transfer returns the same flag as on success
    Wait for the desk's reply, and say so when it is a refusal."
  `);
});
