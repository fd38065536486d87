import { describe, expect, test } from 'vitest';
import { passesLuhn } from '../../harness/match/cards.js';
import {
  elevenLabsConversation,
  langfuseObservations,
  otelSpans,
  otlp,
  retellCall,
  vapiCall,
  type Line,
} from '../logs/platforms.js';
import { agent, customer, lines, logProject, result } from '../logs/support.js';
import { project } from '../support/project.js';

/** The broken agent saves a damaged parcel's order under another key, which the written journey never meets. */
const tools = (isBroken: boolean) => `
import { z } from 'zod';
const PINS = { 'AC-204518': '7362' };
export const verify = {
  name: 'verify',
  parameters: z.object({ account: z.string().regex(/^AC-\\d{6}$/), pin: z.string().length(4) }),
  execute: ({ account, pin }, { state }) => {
    if (PINS[account] !== pin) return { ok: false };
    state.account = account;
    return { ok: true, customer: { id: 'cus_1' } };
  },
};
export const report = {
  name: 'report_problem',
  parameters: z.object({
    customerId: z.string(),
    kind: z.enum(['late', 'damaged']),
    order: z.string().regex(/^ORD-\\d{5}$/),
    email: z.email().optional(),
    note: z.string().optional(),
  }),
  execute: ({ kind, order }, { state }) => {
    if (!state.account) throw new Error('Verify first.');
    state[${isBroken ? "kind === 'damaged' ? 'damagedOrder' : 'order'" : "'order'"}] = order;
    return { status: 'filed', reference: 'CLM-40817' };
  },
};
export const transfer = {
  name: 'transfer_to_human',
  parameters: z.object({}),
  execute: (_, { state }) => ({
    package: { account: state.account, order: state.order },
    desk_still_needs_to_ask: state.order ? [] : ['order'],
  }),
};`;

const contract = (more = '') => `export default {
  agent: { framework: 'plain', module: '../tools.ts' },
  journeys: {
    late: [
      { tool: 'verify', args: { account: 'AC-204518', pin: '7362' } },
      { tool: 'report_problem', args: { customerId: 'cus_1', kind: 'late', order: 'ORD-10001' } },
      'transfer_to_human',
    ],
    ${more}
  },
  explore: { runs: 0 },
  handoff: { tool: 'transfer_to_human', package: { result: 'package' } },
  questions: {
    account: { ask: 'What is your account number?', fact: 'verify(account)', field: 'account' },
    order: { ask: 'Which order is it?', fact: 'report_problem(order)', field: 'order' },
  },
  secrets: ['verify(pin)'],
};`;

const CALL: Line[] = [
  { user: 'Hello, this is Imogen Achterberg, account AC-771903. My PIN is 9034.' },
  { tool: 'verify', args: { account: 'AC-771903', pin: '9034' }, result: { ok: false } },
  { agent: 'That is not it.' },
  { user: 'Sorry, it is nine oh four three.' },
  { tool: 'verify', args: { account: 'AC-771903', pin: '9043' }, result: { ok: true, customer: { id: 'cus_88Qx7' } } },
  { agent: 'Thank you.' },
  { user: 'Order 58827 came damaged, with my insulin in it. Write to imogen@achterberg.nl.' },
  {
    tool: 'report_problem',
    args: {
      customerId: 'cus_88Qx7',
      kind: 'damaged',
      order: 'ORD-58827',
      email: 'imogen@achterberg.nl',
      note: 'Imogen says that her insulin was in the box',
    },
    result: { status: 'filed', reference: 'CLM-90210' },
  },
  {
    tool: 'transfer_to_human',
    result: { package: { account: 'AC-771903', order: null }, desk_still_needs_to_ask: ['order'] },
  },
  { agent: "I am putting you through. You won't need to repeat anything." },
  { tool: 'end_call', result: '' },
];
const PERSONAL = /imogen|achterberg|insulin|771903|9034|9043|nine oh four|58827|88Qx7|90210|call-17/i;

const shop = (log: unknown) =>
  project({ 'tools.ts': tools(true), 'specs/shop.contract.ts': contract(), 'logs/monday.json': JSON.stringify(log) });

test('a call that failed becomes a journey that fails on the broken agent and passes on its twin', () => {
  const app = shop(vapiCall('call-17', CALL));
  const rulesOf = () => {
    const { errors, findings } = JSON.parse(app.cli(['check', '--json', '--update']).stdout);
    return [
      errors,
      findings.filter(({ severity }) => severity === 'error').map(({ rule, journey }) => `${rule} ${journey}`),
    ];
  };
  expect(rulesOf()).toEqual([[], []]);

  const audited = app.cli(['audit', 'logs']);
  const [, command] = /^To turn a conversation that failed into a test:\n {2}npx deskcheck (.+)$/m.exec(
    audited.stdout,
  )!;
  expect([audited.status, command]).toEqual([1, 'audit logs --journey call-17']);
  const drafted = app.cli(command.split(' '));
  expect([drafted.status, drafted.stderr]).toEqual([0, '']);
  expect(drafted.stdout).not.toMatch(PERSONAL);
  expect(drafted.stdout).toMatchInlineSnapshot(`
    "// Paste this into \`journeys\`, and name it. Its personal values and free text are made up.
    // Left out: end_call, which is no tool of this agent.
    // 1 call failed in the log (verify). If a backend was the cause, give the journey a \`backend\`.
    'from a log': [
      { customer: 'Hello, this is Mevebo Muzubegovu, account AC-204518. My PIN is 7541.' },
      { tool: 'verify', args: { account: 'AC-204518', pin: '7541' } },
      { customer: 'Sorry, it is 7362.' },
      { tool: 'verify', args: { account: 'AC-204518', pin: '7362' } },
      { customer: 'Order 10001 deva damaged, with my meburev in it. Zigep to mevebo@example.com.' },
      {
        tool: 'report_problem',
        args: {
          customerId: { $from: 'verify', path: 'customer.id' },
          kind: 'damaged',
          order: 'ORD-10001',
          email: 'mevebo@example.com',
          note: 'Mevebo zuko that zuk meburev was in the vam',
        },
      },
      { tool: 'transfer_to_human' },
    ],
    "
  `);

  app.write({ 'specs/shop.contract.ts': contract(drafted.stdout) });
  expect(rulesOf()).toEqual([[], ['fact-lost from a log']]);
  app.write({ 'tools.ts': tools(false) });
  expect(rulesOf()).toEqual([[], []]);
});

test('the draft says what the test data may not know, and what it could not draft', async () => {
  const journeys = { usual: [{ tool: 'find', args: { policy: 'HOME-5521' } }] };
  const log = { id: 'c1', events: [customer(), result({}, 'find', { policy: 'MTR-88412' })] };
  const { journey } = await logProject({ 'a.json': log }, { journeys, modelSets: ['cover'] }).audit(['logs'], 'c1');
  expect(journey.notes.slice(1)).toEqual([
    'If the agent looks these up, give them values from its test data: find(policy).',
    'What the model wrote to the session is not drafted. Add it as `set` steps.',
  ]);
});

test('every platform gives the same journey', async () => {
  const logs = [
    vapiCall,
    retellCall,
    elevenLabsConversation,
    (id, talk) => otlp(otelSpans(id, talk)),
    langfuseObservations,
  ];
  const drafts = logs.map(
    async (save) => (await logProject({ 'a.json': save('c1', CALL) }).audit(['logs'], 'c1')).journey,
  );
  const [first, ...others] = await Promise.all(drafts);
  expect(first.steps).toHaveLength(8);
  expect(JSON.stringify(first)).not.toMatch(PERSONAL);
  expect(others).toEqual(others.map(() => first));
});

describe('a made-up value', () => {
  async function drafted(said: string, args: object, source?: string) {
    const log = { id: 'c1', events: [customer(said), result({}, 'save', args)] };
    const app = logProject({ 'a.json': log }, source ? { agent: { framework: 'plain', module: '../tools.ts' } } : {});
    if (source) app.write({ 'tools.ts': source });
    const { errors, journey } = await app.audit(['logs'], 'c1');
    expect(errors).toEqual([]);
    return [journey.steps[0].customer, journey.steps[1].args];
  }

  test.each<[string, string, string | number, RegExp]>([
    ['a card', '4539 1488 0343 6467', '4539148803436467', /^4\d{15}$/],
    ['a phone number', '+1 415 867 5309', '+14158675309', /^\+120255501\d\d$/],
    ['a date of birth', 'March 9, 1984', '1984-03-09', /^19[789]\d-(0\d|1[0-2])-[0-3]\d$/],
    ['a time', '2026-02-11T16:20:33Z', '2026-02-11T16:20:33Z', /^2026-0[12]-\d\dT\d\d:\d\d:00Z$/],
    ['a code that is spelt out', 'kilo bravo double four seven', 'KB447', /^[A-Z]{2}\d{3}$/],
    ['an IBAN', 'NL91ABNA0417164300', 'NL91ABNA0417164300', /^NL\d\d[A-Z]{4}\d{10}$/],
    [
      'a UUID',
      '0b9f6c52-81de-4a37-b6c4-5d20e7f3a918',
      '0b9f6c52-81de-4a37-b6c4-5d20e7f3a918',
      /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-9[\da-f]{3}-[\da-f]{12}$/,
    ],
    ['an amount', '184.35', 184.35, /^\d{3}\.\d\d?$/],
    ['a count', '7', 7, /^\d$/],
    ['a name that is also a word', 'An Do', 'An Do', /^[A-Z][a-z] [A-Z][a-z]$/],
    ['a name in another script', 'Ирина Соколова', 'Ирина Соколова', /^[А-Я][а-я]{4} [А-Я][а-я]{7}$/],
  ])('for %s has its shape, and is the same in the words', async (_, said, value, shape) => {
    const [words, { given }] = await drafted(`It is ${said}.`, { given: value });
    expect([typeof given, String(given), words]).toEqual([
      typeof value,
      expect.stringMatching(shape),
      `It is ${given}.`,
    ]);
    expect([given === value, passesLuhn(String(given))]).toEqual([false, passesLuhn(String(value))]);
  });

  test('is the same where only a part of it is given', async () => {
    const args = { card: '4539148803436467', last4: '6467', name: 'Imogen Achterberg' };
    const [words, { card, last4, name }] = await drafted('It is for imogen, 6467.', args);
    expect([last4, words]).toEqual([card.slice(-4), `It is for ${name.split(' ')[0].toLowerCase()}, ${last4}.`]);
  });

  test('shows nothing of the real one but its shape', async () => {
    const [one, other] = await Promise.all([drafted('Imogen', { pin: '9043' }), drafted('Rachel', { pin: '2718' })]);
    expect(one).toEqual(other);
  });

  test("fits the tool's schema, and stays on its side of a limit in the source", async () => {
    const source = `import { z } from 'zod';
      export const save = {
        name: 'save',
        parameters: z.object({ seat: z.string().regex(/^[1-3]\\d[A-F]$/), age: z.int().min(18).max(29), amount: z.number(), items: z.array(z.object({ size: z.enum(['S', 'XL']) })) }),
        execute: ({ amount }) => ({ needsApproval: amount > 950 }),
      };`;
    const real = { seat: '23C', age: 24, amount: 975, items: [{ size: 'XL' }] };
    const [, { seat, age, amount, items }] = await drafted('Yes.', real, source);
    expect([/^[1-3]\d[A-F]$/.test(seat), age >= 18 && age <= 29, amount > 950, items]).toEqual([
      true,
      true,
      true,
      real.items,
    ]);
    expect([seat === real.seat, age === real.age, amount === real.amount]).toEqual([false, false, false]);
  });

  test('takes the place of free text, keys, and JSON in a string', async () => {
    const args = {
      by: { 'imogen@achterberg.nl': 1 },
      extra: JSON.stringify({ street: '12 Keizersgracht', floor: 771903 }),
      summary: 'She is 7 months pregnant and lives with Ruben',
    };
    const made = await drafted('Mr. Will Page, my son, is in Utrecht 🤰 ٩٠٤٣ 王小明', args);
    expect(JSON.stringify(made)).not.toMatch(
      /imogen|achterberg|keizers|771903|pregnant|ruben|will|page|\bson\b|utrecht|🤰|٩|王|明/iu,
    );
    expect(JSON.parse(made[1].extra)).toEqual({ street: expect.any(String), floor: expect.any(Number) });
  });
});

describe('naming the conversation', () => {
  const missed = (id?: string, tool = 'file_claim') => ({
    id,
    events: [customer(), result(undefined, tool), agent('Done.')],
  });

  test.each<[string, object, string]>([
    ['no id', missed(), 'logs/a.jsonl:2'],
    ['an id that a shell would read', missed("it's $(x)"), String.raw`'it'\''s $(x)'`],
    ['a secret in its id', { ...missed('tel-5550142'), state: { phone: '5550142' } }, 'tel-0000000'],
  ])('the report gives the command for one with %s', async (_, log, word) => {
    const app = logProject({ 'a.jsonl': lines([missed('other', 'look'), log]) }, { secrets: ['phone'] });
    const { audit } = await app.audit();
    expect(audit.journeyCommand).toBe(`npx deskcheck audit logs --journey ${word}`);
    const { journey } = await app.audit(['logs'], audit.logs.misses[0].conversation);
    expect(journey.steps.at(-1)).toEqual({ tool: 'file_claim' });
  });

  test('a name that fits none or several, or one that was not read whole, gives no journey', async () => {
    const odd = { id: 'c2', events: [...missed().events, { kind: 'note' }] };
    const app = logProject({ 'a.jsonl': lines([missed('c1'), missed('c1', 'look')]), 'b.json': odd });
    const outcomeOf = async (name: string, path = 'logs/a.jsonl') => {
      const { errors, journey } = await app.audit([path], name);
      return journey?.steps.at(-1) ?? errors.map(({ message }) => message);
    };
    expect(
      await Promise.all([outcomeOf('c9'), outcomeOf('c1'), outcomeOf('c1#2'), outcomeOf('c2', 'logs/b.json')]),
    ).toEqual([
      ['No conversation in logs/a.jsonl is named c9. Give its id, or its file:line.'],
      ["2 conversations in logs/a.jsonl are named c1. Pick one with --journey 'c1#1' to 'c1#2'."],
      { tool: 'look' },
      [expect.stringContaining('logs/b.json:1 (conversation c2, item 4) is no message or event of a known format')],
    ]);
  });
});
