import { expect, test } from 'vitest';
import { DESK, findings, messages, pairs, post, save, overHttp } from '../probe/cases.js';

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

/** A transfer that answers a second call from its note of the first. */
const guarded = (send: string, again = 'return { ok: true, duplicate: true };') => ({
  top: "import { appendFileSync } from 'node:fs'; const seen = new Set();",
  transfer: `if (seen.has(state.city)) { ${again} } ${send}`,
});
const NOTE = 'seen.add(state.city);';
const SEND = `const sent = await (async () => (${post()}).ok)().catch(() => false);`;
const QUEUE = "appendFileSync('unsent.jsonl', JSON.stringify({ city: state.city }));";
const notesFirst = `${NOTE} ${SEND} return { ok: sent };`;
const notesAfter = `${SEND} if (sent) ${NOTE} return { ok: sent };`;
const twins = (send: (before: string, after: string) => string, again?: string) => ({
  broken: guarded(send(NOTE, ''), again),
  finds: UNDELIVERED,
  sound: guarded(send('', NOTE), again),
});

pairs(
  {
    'a retry is taken for a duplicate of a refused call': {
      broken: guarded(notesFirst),
      finds: UNDELIVERED,
      sound: guarded(notesAfter),
    },
    'a retry that a journey spells out': {
      journeys: {
        up: [save('Lisbon'), 'transfer'],
        down: { backend: { [DESK]: { status: 503 } }, steps: [save('Porto'), 'transfer', 'transfer'] },
      },
      // Only the written journey comes to the fault.
      broken: guarded(`if (state.city === 'Porto') ${NOTE} ${notesAfter}`),
      finds: UNDELIVERED,
      sound: guarded(notesAfter),
    },
    'a retry after a thrown error': twins(
      (before, after) => `${before} if (!(${post()}).ok) throw new Error('No desk'); ${after} return { ok: true };`,
    ),
    'a retry that is answered in prose': twins(
      (before, after) => `${before} ${SEND} if (!sent) return 'The desk is down.'; ${after} return 'Ticket opened.';`,
      "return 'A ticket was already created for this.';",
    ),
    'a retry that is answered with a status of its own': twins(
      (before, after) => `${before} ${SEND} if (!sent) return { status: 'error' }; ${after} return { status: 'new' };`,
      "return { status: 'already_escalated' };",
    ),
    'a retry says again that it failed': {
      broken: guarded(notesFirst, "return { ok: true, message: 'Already sent.' };"),
      finds: UNDELIVERED,
      sound: guarded(notesFirst, "return { ok: false, message: 'Already sent, and the desk did not take it.' };"),
    },
    'only a call that failed is made again': {
      broken: guarded(`${NOTE} ${SEND} return { ok: sent, deskTold: sent };`),
      finds: UNDELIVERED,
      sound: guarded(`${NOTE} ${SEND} return { ok: true, deskTold: sent };`),
    },
    'a retry finds the ticket in a fallback': {
      broken: guarded(`${NOTE} ${SEND} if (!sent) (state.unsent = [state.city]); return { ok: sent };`),
      finds: UNDELIVERED,
      sound: guarded(`${NOTE} ${SEND} if (!sent) ${QUEUE} return { ok: sent };`),
    },
  },
  overHttp,
);

test('a retry that finds the ticket in what may be an outbox is only warned of', async () => {
  expect(await findings({ ...overHttp, ...guarded(`${QUEUE} ${notesFirst}`) })).toEqual(['handoff-incomplete']);
});

test('says that it is the retry that claims success', async () => {
  expect(await messages('handoff-undelivered', { ...overHttp, ...guarded(notesFirst) })).toMatchInlineSnapshot(`
    "error agent/tools.ts
    transfer reports success when it is called again after the desk refused the package, so the customer waits for a person who has nothing.
    refused   'POST https://desk.example/tickets' gets a bad status
    then      transfer tells of the failure, and the model calls it again
    now       transfer says that it is already done
    Note a handoff as made only once the desk has accepted it, or take the note back when it refuses."
  `);
});
