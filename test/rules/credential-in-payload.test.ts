import { expect, test } from 'vitest';
import { agentOf, messages, pairs, save } from '../probe/cases.js';
import { check } from '../../harness/index.js';
import { agentFiles, tool as plainTool } from '../support/agent.js';
import { project } from '../support/project.js';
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

const giving = (args) => ({
  top: plainTool('give', 'Object.assign(state, args);'),
  steps: [save('Lisbon'), { tool: 'give', args }, 'transfer'],
  send: '{ ...state }',
});

pairs({
  'in a run, a value that is named as one': {
    broken: giving({ cvv: '731' }),
    finds: ['credential-in-payload cvv'],
    sound: giving({ cvv: '***', cardNumber: '4417', address: { pin: '560001' } }),
  },
  'in a run, a card number in a sentence': {
    broken: giving({ said: 'It is 4539 1488 0343 6467, I think.' }),
    finds: ['credential-in-payload card number'],
    sound: giving({ said: 'The IMEI is 490154203237518, I think.' }),
  },
});

test('in a run it is an error, and is masked once it is excused', async () => {
  expect(await messages('credential-in-payload', giving({ cvv: '731' }))).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The desk is sent the customer's cvv, so whoever reads the handoff could act as the customer.
    shown in   the field cvv
    Leave it out, and list it in secrets. If the desk must have it, ignore this with that reason."
  `);
  const ignore = [{ rule: 'credential-in-payload', reason: 'The desk takes payments.' }];
  const app = project(agentFiles(agentOf({ ...giving({ cvv: '731' }), ignore })));
  expect((await check({ cwd: app.dir, update: true })).status).toBe('passed');
  expect(JSON.parse(app.read('generated/desk/call.json')).handoff.package).toEqual({ city: 'Lisbon', cvv: '000' });
  expect(app.read('generated/desk/call.json')).not.toContain('731');
});
