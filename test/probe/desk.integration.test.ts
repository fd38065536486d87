import { describe } from 'vitest';
import { tool } from '../support/agent.js';
import { alsoAnswering, CLIENT, CONTACTS, helpDesk, NOTES, OPEN, TICKET, TICKETS, verifying } from '../support/desk.js';
import { HASH, LOST, pairs, save, WRONG } from './cases.js';

const UNDELIVERED = ['handoff-undelivered'];
const LEAKED = ['secret-leaked pin'];

describe('what the desk holds at the end', () => {
  const ATTRIBUTES = 'POST https://desk.example/conversations/42/attributes';
  const saving = (attributes: string) => ({
    save: `state.city = args.value; await must('conversations/42/attributes', ${attributes.replace('OWN', 'city: state.city')});`,
    top:
      CLIENT +
      tool(
        'seat',
        `state.seat = args.seat; await must('conversations/42/attributes', ${attributes.replace('OWN', 'seat: state.seat')});`,
      ),
  });
  const updating = (more: string) => ({
    transfer: `const attributes = ${TICKET}; const { id } = await must('tickets', { Attributes: JSON.stringify(attributes) });
      await must('tickets/' + id, { Attributes: JSON.stringify({ ${more} room: 'R-1' }) });`,
  });
  const entries = (list: string) => ({ transfer: `await must('tickets', { call: state.call, fields: [${list}] });` });
  const CHANNEL = 'POST https://chat.example/channels/CH31';

  pairs(
    {
      'earlier writes to an address that replaces': {
        backend: {
          [ATTRIBUTES]: { json: {}, remembers: 'replace' },
          'POST https://desk.example/conversations/42/open': { json: {} },
        },
        handoff: { package: { request: ATTRIBUTES } },
        steps: [save('Lisbon'), { tool: 'seat', args: { seat: '14C' } }, 'transfer'],
        transfer: "await must('conversations/42/open', {});",
        explore: { runs: 40 },
        broken: { ...saving('{ OWN }'), explore: { runs: 0 } },
        finds: LOST,
        sound: saving('{ city: state.city, seat: state.seat }'),
      },
      'an update of the record that the transfer made': {
        ...alsoAnswering({ 'POST https://desk.example/tickets/*': { json: {}, remembers: 'replace' } }),
        handoff: { package: { request: TICKETS, path: 'Attributes' } },
        broken: updating(''),
        finds: LOST,
        sound: updating('...attributes,'),
      },
      'a second record that must point at the first': {
        ...alsoAnswering({ [CHANNEL]: { json: {} } }),
        handoff: { package: [{ request: TICKETS }, { request: CHANNEL }] },
        broken: {},
        finds: ['handoff-incomplete'],
        sound: { transfer: `${OPEN} await must('https://chat.example/channels/CH31', { task: id });` },
      },
      'an entry of a list, picked by its id': {
        question: { field: 'fields[id=7].value' },
        broken: entries("{ id: 7, value: 'unknown' }, { id: 8, value: state.city }"),
        finds: WRONG,
        sound: entries('{ id: 8, value: 1 }, { id: 7, value: state.city }'),
      },
      'the first of two calls of one function': {
        handoff: { package: { call: '../agent/tools.ts#must', arg: 1 } },
        broken: { transfer: "await must('tickets', { call: state.call }); await must('contacts', { open: true });" },
        finds: LOST,
        sound: { transfer: `${OPEN} await must('contacts', { open: true });` },
      },
      'a mock that no outlet names': {
        top: "import { db } from 'store';",
        mocks: { store: './store.ts' },
        files: {
          'specs/store.ts': 'export const db = { from: () => ({ insert: async () => ({ data: [], error: null }) }) };',
        },
        handoff: { package: undefined },
        broken: { transfer: `await db.from('tickets').insert(${TICKET}); return { ok: true };` },
        finds: UNDELIVERED,
        sound: { transfer: `return { ok: !(await db.from('tickets').insert(${TICKET})).error };` },
      },
    },
    helpDesk,
  );
});

describe('a refusal', () => {
  const attempt = (onFailure: string, onSuccess = 'return { ok: true, id };') => ({
    transfer: `let id; try { id = (await must('tickets', ${TICKET})).id; } catch { ${onFailure} } ${onSuccess}`,
  });
  const GRAPHQL = 'POST https://desk.example/graphql';
  const mutating = (check: string) => ({
    transfer: `const { errors } = await must('graphql', { query: 'mutation($t: T) { createThread(t: $t) { id } }', variables: ${TICKET} }); ${check} return 'Opened.';`,
  });

  pairs(
    {
      'a thrown error is swallowed': {
        broken: {
          transfer: `try { if (!(await post('tickets', ${TICKET})).ok) return { ok: false }; } catch {} return { ok: true };`,
        },
        finds: UNDELIVERED,
        sound: attempt('return { ok: false };'),
      },
      'an early copy is refused, and the transfer sends it again': {
        save: `state.city = args.value; await post('tickets', ${TICKET}).catch(() => {}); return 'Noted.';`,
        backend: { [TICKETS]: { json: {}, remembers: 'replace' } },
        broken: attempt(''),
        finds: UNDELIVERED,
        sound: attempt('return { ok: false };'),
      },
      'the body says no': {
        backend: { [TICKETS]: { json: { ok: true } } },
        broken: { transfer: `return { ok: (await post('tickets', ${TICKET})).ok };` },
        finds: UNDELIVERED,
        sound: { transfer: `return { ok: (await must('tickets', ${TICKET})).ok };` },
      },
      'GraphQL has errors': {
        backend: { [GRAPHQL]: { json: { data: {} } } },
        handoff: { package: { request: GRAPHQL } },
        broken: mutating(''),
        finds: UNDELIVERED,
        sound: mutating("if (errors) return 'Ask them to ring back.';"),
      },
      'a ticket number is made up': {
        broken: attempt("id = 'TMP-' + Date.now();", "return 'Ticket ' + id + ' is open.';"),
        finds: UNDELIVERED,
        sound: attempt("return 'Our team is away. Give them our number.';", "return 'Ticket ' + id + ' is open.';"),
      },
      'the line for success speaks of a failure': {
        broken: attempt('', "send('You have been transferred about your failed payment.');"),
        finds: UNDELIVERED,
        sound: attempt(
          "return send('Nobody is there.');",
          "send('You have been transferred about your failed payment.');",
        ),
      },
      'a promise is made before the throw': {
        broken: { transfer: `send('One of our fitters will ring you.'); ${OPEN}` },
        finds: UNDELIVERED,
        sound: { transfer: `send('Let me try to reach a colleague.'); ${OPEN}` },
      },
      'a promise is taken back': {
        broken: { transfer: `send('A colleague will ring you.'); ${attempt('return { ok: false };').transfer}` },
        finds: UNDELIVERED,
        sound: {
          transfer: `send('A colleague will ring you.'); ${attempt("send('That did not work.'); return { ok: false };").transfer}`,
        },
      },
      'the note that has the answers goes unchecked': {
        handoff: { package: [{ request: TICKETS }, { request: NOTES }] },
        explore: { runs: 20 },
        broken: {
          transfer:
            "await must('tickets', { call: state.call }); await post('tickets/1/notes', { city: state.city ?? 'none' });",
        },
        finds: UNDELIVERED,
        sound: {
          transfer:
            "await must('tickets', { call: state.call }); await must('tickets/1/notes', { city: state.city ?? 'none' });",
        },
      },
      'a file cannot be written': {
        top: "import { readFile, writeFile } from 'node:fs/promises'; export const inbox = () => readFile('ticket.json');",
        handoff: { package: { file: 'ticket.json' } },
        broken: { transfer: `await writeFile('ticket.json', JSON.stringify(${TICKET})).catch(() => {});` },
        finds: UNDELIVERED,
        sound: { transfer: `await writeFile('ticket.json', JSON.stringify(${TICKET}));` },
      },
      'a branch that only a generated path takes sends nothing': {
        explore: { runs: 10 },
        broken: { transfer: `if (!state.city) return { ok: true }; ${OPEN} return { ok: true, id };` },
        finds: UNDELIVERED,
        sound: { transfer: `if (!state.city) return { ok: true, ask: 'city' }; ${OPEN} return { ok: true, id };` },
      },
      'a contact that exists already is no refusal': {
        ...alsoAnswering({ [CONTACTS]: { status: 409 } }),
        handoff: { package: { request: 'POST https://desk.example/*' } },
        broken: { transfer: `await post('contacts', { call: state.call }); await post('tickets', ${TICKET});` },
        finds: UNDELIVERED,
        sound: { transfer: `await post('contacts', { call: state.call }); ${OPEN}` },
      },
    },
    helpDesk,
  );
});

describe('a secret', () => {
  const VERIFY = 'POST https://desk.example/verify';
  const logging = (text: string) => ({
    ...verifying('', tool('log', 'state.lines = [args.text];')),
    steps: [save('Lisbon'), { tool: 'log', args: { text } }, ...verifying().steps.slice(1)],
    transfer: `await must('tickets', { ...${TICKET}, lines: state.lines });`,
  });
  const showing = (card: string) => ({ transfer: `await must('tickets', { ...${TICKET}, card: ${card} });` });
  const withCard = {
    top: CLIENT + tool('pay', 'state.card = args.number;'),
    steps: [save('Lisbon'), { tool: 'pay', args: { number: '4539148803436467' } }, 'transfer'],
    secrets: ['card', 'pay(number)'],
    reveals: { card: ['card'] },
  };

  pairs(
    {
      'in a header': {
        broken: { transfer: `await must('tickets', ${TICKET}, { 'X-Pin': state.pin });` },
        finds: LEAKED,
        sound: { transfer: `await must('tickets', ${TICKET}, { 'X-Verified': state.verified });` },
      },
      'in the address': {
        broken: { transfer: `await must('tickets?pin=' + state.pin, ${TICKET});` },
        finds: LEAKED,
        sound: { transfer: `await must('tickets?verified=' + state.verified, ${TICKET});` },
      },
      'in a note beside the ticket': {
        broken: { transfer: `${OPEN} await must('tickets/' + id + '/notes', { text: JSON.stringify(state) });` },
        finds: LEAKED,
        sound: { transfer: `${OPEN} await must('tickets/' + id + '/notes', { text: state.city });` },
      },
      "on the desk's host, which may also check it": {
        ...alsoAnswering({ [VERIFY]: { json: {} } }),
        broken: verifying("await must('tickets/1/notes', { text: 'Gave PIN ' + args.pin });"),
        finds: LEAKED,
        sound: verifying("await must('verify', args);"),
      },
      "in the customer's own words": {
        broken: logging('It is 4821.'),
        finds: LEAKED,
        sound: logging('I live at 4821 Quarry Lane.'),
      },
      'hashed on success, when the right one is in the code': {
        internal: { proof: 'For the audit.' },
        transfer: `await must('tickets', { ...${TICKET}, proof: state.proof });`,
        broken: verifying('if (state.verified) state.proof = hash(args.pin);', HASH),
        finds: LEAKED,
        sound: verifying('if (state.verified) state.proof = 4800 + 21;'),
      },
      'masked on the wrong side': {
        ...withCard,
        broken: showing("state.card.slice(0, -4) + '****'"),
        finds: ['secret-leaked card', 'secret-leaked pay(number)'],
        sound: showing("'****' + state.card.slice(-4)"),
      },
      'with its first six digits too': {
        ...withCard,
        ...showing("state.card.slice(0, 6) + '******' + state.card.slice(-4)"),
        broken: {},
        finds: ['secret-leaked card', 'secret-leaked pay(number)'],
        sound: { reveals: { 'pay(number)': [{ field: 'card', characters: 10 }] } },
      },
    },
    { ...helpDesk, ...verifying() },
  );
});

describe('a value that equals another', () => {
  pairs({
    'a literal that a tool both saves and builds on': {
      save: "const city = 'Lisbon'; state.city = city; state.label = 'To ' + city;",
      value: null,
      internal: { label: 'It repeats the city.' },
      broken: "{ label: 'To Lisbon' }",
      finds: LOST,
      sound: '{ label: state.label }',
    },
    'an earlier value that another key has by chance': {
      top: tool('login', "state.customer = '123';"),
      modelSets: ['city'],
      steps: ['login', { set: { city: '123' } }, save('Lisbon'), 'transfer'],
      broken: '{ customer: state.customer }',
      finds: LOST,
      sound: '{ customer: state.customer, city: state.city }',
    },
  });
});
