import { describe, expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { mutate } from '../../harness/commands/mutate.js';
import { check } from '../../harness/index.js';
import { agentFiles, checkAgent, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { CLAIMS, claims, FACT, RECEIPT, SOUND, told, twins, type Claims } from './receipts.js';

const finds = 'receipt-left-to-model';
const SMS = 'POST https://sms.example/messages';

twins({
  'a tool that says nothing': { broken: '', finds, sound: SOUND },
  'a line with no reference': { broken: "if (ok) send('That is filed.');", finds, sound: SOUND },
  'a line that is streamed in pieces': {
    broken: 'if (ok) send(reference.slice(0, 3));',
    finds,
    sound: 'if (ok) for (const piece of ["It is ", reference.slice(0, 6), reference.slice(6)]) send(piece);',
  },
  'another tool that sends it': {
    say: 'state.reference = reference;',
    top: tool('read_back', 'if (state.reference) send(`It is ${state.reference}.`);'),
    broken: { journeys: { late: ['submit', { customer: 'And my reference?' }, 'read_back'] } },
    finds,
    sound: { journeys: { prompt: [{ customer: 'File it.' }, 'submit', 'read_back'] } },
  },
  'a text message': {
    say: "if (ok) await fetch('https://sms.example/messages', { method: 'POST', body: `Your reference: ${reference}` });",
    backend: { [CLAIMS]: { json: { reference: 'CLM-40817' } }, [SMS]: {} },
    broken: {},
    finds: `warning ${finds}`,
    sound: { receipts: [{ ...RECEIPT, via: SMS }] },
  },
});

test('a reference inside a sentence is found', async () => {
  const result = "ok ? `Filed for policy HOME-5521, reference ${reference}.` : 'Could not file for HOME-5521.'";
  const receipts = [{ tool: 'submit', reference: [] }];
  expect(await told({ result, receipts, say: '' })).toEqual([`${finds} submit()`]);
  expect(await told({ result, receipts })).toEqual([]);
});

test('a reference that was given once is not owed again', async () => {
  const say = 'if (ok && state.last !== reference) send(`It is ${reference}.`); state.last = reference;';
  expect(
    await told({
      say,
      rules: { 'action-repeated': 'off' },
      journeys: { twice: ['submit', { customer: 'Again?' }, 'submit'] },
    }),
  ).toEqual([]);
});

test('its text is gated as wording, and cannot be approved while the model is left to say it', async () => {
  const files = (say: string, loss = 'a burst pipe') =>
    agentFiles(
      claims({
        say,
        journeys: { filed: [{ tool: 'submit', args: { loss } }] },
        wording: { receipt: { spoken: 'after', source: { receipt: 'submit' } } },
      }),
    );
  const line = (verb: string) => `if (ok) send(\`I ${verb} \${args.loss} as \${[...reference].join(' ')}.\`);`;
  const { dir: cwd, write } = project(files(''));
  expect(listed(await approve({ cwd }))).toEqual([`${finds} ${FACT}`]);
  write(files(line('filed')));
  expect((await approve({ cwd })).contracts![0]!.wording).toMatchObject([
    { texts: ['I filed {submit(loss)} as {reference}.'], approved: true },
  ]);
  write(files(line('filed'), 'hail damage'));
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  write(files(line('paid')));
  expect(listed(await check({ cwd, update: true }))).toEqual(['wording-unapproved']);
});

test.each([
  [[RECEIPT], 'killed'],
  [[], 'survived'],
])('a tool that falls silent is a mutant: %j', async (receipts, status) => {
  const report = await mutate({ cwd: project(agentFiles(claims({ receipts }))).dir });
  expect(report.contracts![0]!.mutants).toMatchObject([{ kind: 'drop-receipt', status }]);
});

describe('a reference that receipts does not list', () => {
  const unlisted = { receipts: undefined, say: '' };
  const WARNED = [`warning ${FACT}`];

  /** Every error and finding, advice too. */
  async function pointedOut(sketch: Claims) {
    const rules = { 'action-repeated': 'off', ...sketch.rules } as const;
    const { errors, findings } = await checkAgent(claims({ ...unlisted, ...sketch, rules }));
    return [...errors, ...findings.map(({ severity, rule, fact }) => `${severity} ${rule === finds ? fact : rule}`)];
  }

  const only = (name: string, body: string): Claims => ({ top: tool(name, body), journeys: { one: [name] } });
  const FETCH = "return (await fetch('https://claims.example/claims', { method: 'POST' })).json();";
  const byId = { result: '{ status, id: reference, customer_id: "C-5512" }' };
  const prose = { result: '`Filed. Its reference is ${reference}.`' };
  const readBack = { say: 'state.last = reference;', top: tool('read_back', 'send(`It is ${state.last}.`);') };

  test.each<[string, Claims, string[], Claims]>([
    ['no code says it', {}, WARNED, { say: SOUND }],
    ['it is in a sentence', prose, ['warning submit()'], { ...prose, say: SOUND }],
    ['it is only an id', byId, ['advice submit().id'], { ...byId, say: SOUND }],
    [
      'it is said a turn late',
      { ...readBack, journeys: { late: ['submit', { customer: 'And?' }, 'read_back'] } },
      WARNED,
      { ...readBack, journeys: { prompt: ['submit', 'read_back'] } },
    ],
    ['an action, and not a lookup', only('claim', FETCH), ['warning claim().reference'], only('find_claim', FETCH)],
    [
      'an action that no effect shows',
      only('book_visit', "return { confirmation_number: 'BK-7731' };"),
      ['warning book_visit().confirmation_number'],
      only('next_visit', "return { confirmation_number: 'BK-7731' };"),
    ],
    [
      "a new one, and not the customer's own",
      { journeys: { filed: [{ customer: 'It is about CLM-11111.' }, 'submit'] } },
      WARNED,
      { journeys: { filed: [{ customer: 'It is about CLM-40817.' }, 'submit'] } },
    ],
    [
      'a write that may have made a record',
      {
        ...only(
          'chase',
          "await fetch('https://claims.example/claims', { method: 'POST' }); return { ref: 'CH-2291' };",
        ),
        backend: { [CLAIMS]: {} },
      },
      ['advice chase().ref'],
      only('chase', "return { ref: 'CH-2291' };"),
    ],
    ['a success, and not a refusal', {}, WARNED, { result: "{ status: 'duplicate', reference }" }],
    [
      'it stays a warning until it is excused',
      { rules: { [finds]: 'error' } },
      WARNED,
      { ignore: [{ rule: finds, fact: FACT, reason: 'It comes by post.' }] },
    ],
  ])('%s', async (_, broken, expected, sound) => {
    expect(await pointedOut(broken)).toEqual(expected);
    expect(await pointedOut(sound)).toEqual([]);
  });

  test('is only advice if a request may take it to the customer', async () => {
    const say =
      "await fetch('https://sms.example/messages', { method: 'POST', body: `Your reference: ${reference}` });";
    const backend = { [CLAIMS]: { json: { reference: 'CLM-40817' } }, [SMS]: {} };
    expect(await pointedOut({ say, backend })).toEqual([`advice ${FACT}`]);
  });

  test('is only advice for the transfer', async () => {
    const handoff = { tool: 'submit', package: { request: CLAIMS } };
    expect(await pointedOut({ handoff, rules: { 'handoff-anonymous': 'off', 'handoff-undelivered': 'off' } })).toEqual([
      `advice ${FACT}`,
    ]);
  });

  test('gives the line to add, which then makes it an error', async () => {
    const { findings } = await checkAgent(claims(unlisted));
    expect(findings.find(({ rule }) => rule === finds)!.message).toMatchInlineSnapshot(`
      "submit seems to issue a reference, and no code sends it in that turn, so the customer gets it only if the model says it.
      returned   CLM-40817
      add        receipts: [{ tool: 'submit', reference: 'reference' }]
      Send it from the tool, before it returns. An instruction to the model is not enough. If the customer does not need it, ignore this rule for that fact."
    `);
    expect(await told({ say: '', receipts: [{ tool: 'submit', reference: 'reference' }] })).toEqual([
      `${finds} ${FACT}`,
    ]);
  });
});
