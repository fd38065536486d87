import { expect, test } from 'vitest';
import { agent, scanMessages, scans, tool, transfer } from './source.js';

const pay = tool('pay', 'trip.card.cvv = input.cvv; trip.card.pinChecked = await check();', ['cvv']);
const sending = (body: string) => agent(pay, transfer(`if (!trip.card.pinChecked) return; ${body}`));

scans({
  'a credential in a field': [sending('return { code: trip.card.cvv };'), 'credential-in-payload card.cvv'],
  'one in a text': [sending('return `Code ${trip.card.cvv ?? "none"}`;'), 'credential-in-payload card.cvv'],
  'one inside a record': [sending('return { card: trip.card };'), 'credential-in-payload card.cvv'],
  'one inside the whole session': [
    sending('await fetch(url, { body: JSON.stringify({ trip }) });'),
    'credential-in-payload card.cvv',
  ],
  'one that the transfer asks for': [
    agent(transfer('return input;', ['password'])),
    'credential-in-payload transfer_to_human(password)',
  ],
  'the result of a check': [sending('return { checked: trip.card.pinChecked, given: Boolean(trip.card.cvv) };')],
  'a token that lets the request in': [
    agent(transfer('await fetch(url, { headers: { authorization: `Bearer ${trip.accessToken}` }, body: "{}" });')),
  ],
});

test('names the record and the credential in it', async () => {
  expect(await scanMessages(sending('return { card: trip.card };'))).toMatchInlineSnapshot(`
    "warning agent.ts:3
    transfer_to_human passes on all of card, which holds card.cvv, so whoever reads the handoff could act as the customer.
    written   card.cvv   agent.ts:2   pay
    Send only the fields that the desk needs."
  `);
});
