import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed, tool } from '../support/agent.js';
import { project, REPO } from '../support/project.js';

const greet = tool('greet', 'state.name = args.name;');
const post = (fields: string) =>
  `fetch('https://desk.example/tickets', { method: 'POST', body: JSON.stringify({ chatId: 'c-7', ${fields} }) })`;
const sending = (fields: string) => tool('transfer_to_human', `return { ok: (await ${post(fields)}).ok };`);
const transfer = (key: string) => sending(`name: state.${key} ?? null`);

test('it finds ids in the source, the order that gates need, the start and the secrets', async () => {
  const app = project({
    'lib/orders.ts':
      "export const orders = { 'A-1042': 'Blue kettle', 'A-2077': 'Red lamp' };\nexport const crm = new URL(process.env.CRM_URL);\nexport const level = process.env.LOG_LEVEL ?? 'info';",
    'agent/tools.ts':
      "import { crm, orders } from '../lib/orders.js';\n" +
      tool(
        'pick_order',
        "if (!orders[args.order]) return { error: 'unknown' }; state.visit.order_label = orders[args.order]; state.log.push('picked');",
        "requires: ['verified']",
      ) +
      tool('check_pin', "state.verified = args.pin === '4821';") +
      tool('opening_hours', "return '9 to 5';") +
      tool(
        'transfer_to_human',
        "const body = JSON.stringify(state.visit); return { ok: (await fetch(new URL('/v1/cases/77', crm), { method: 'PUT', body })).ok };",
      ),
  });
  expect((await init({ cwd: app.dir })).errors).toEqual([]);
  expect(app.read('specs/handoff.contract.ts')).toMatchInlineSnapshot(`
    "import { defineContract } from 'deskcheck';

    export default defineContract({
      agent: { framework: 'plain', module: '../agent/tools.ts' },
      standIns: true,
      start: { visit: {}, log: [] },
      journeys: {
        usual: [
          { tool: 'check_pin', args: { pin: '4821' } },
          { tool: 'pick_order', args: { order: 'A-1042' } },
          'transfer_to_human',
        ],
      },
      handoff: { tool: 'transfer_to_human' },
      questions: { visit_order_label: { ask: 'What is the order label?', fact: 'visit.order_label' } },
      secrets: ['check_pin(pin)'],
    });
    "
  `);
  expect(app.read('specs/handoff.spec.ts')).toMatchInlineSnapshot(`
    "/* eslint-disable */
    // @ts-nocheck: Vitest compiles this file, whatever module system tsconfig.json names.
    import { testContracts } from 'deskcheck/vitest';

    await testContracts();
    "
  `);
  expect(listed(await check({ cwd: app.dir, update: true }))).toEqual(['fact-unaccounted log.0']);
});

const takes = (properties: object) => `parameters: ${JSON.stringify({ type: 'object', properties })}`;
const text = { type: 'string' };

async function drafted(tools: string) {
  const app = project({ 'agent/tools.ts': tools });
  const report = await init({ cwd: app.dir });
  const contract = app.read('specs/handoff.contract.ts');
  return { contract, ...report.init, findings: listed(await check({ cwd: app.dir, update: true, runs: 30 })) };
}

test('a look-up at an address from the environment runs with nothing written for it', async () => {
  const { contract, findings } = await drafted(
    'const API = process.env.AIR, { KEY } = process.env, desk = { baseURL: process.env.HELP };\n' +
      'export const logs = `${process.env.LOG_DIR}/air`;\n' +
      tool(
        'look_up',
        `const reply = await fetch(\`\${API}/bookings/\${args.pnr.length}\`); const booking = await reply.json();
        if (booking.owner.surname.toLowerCase() !== args.surname.toLowerCase()) return { error: 'No match' };
        state.name = booking.owner.surname; state.pnr = args.pnr; return booking.legs.map(String);`,
        takes({ pnr: text, surname: text }),
      ) +
      sending('name: state.name, pnr: state.pnr'),
  );
  expect(contract).toContain("fact: 'pnr'");
  expect(contract).not.toMatch(/env:|backend:/);
  expect(findings).toEqual([]);
});

test('it says which tools it left out, and why', async () => {
  const { next } = await drafted(
    greet +
      tool(
        'load',
        "if (args.code.split('').sort().join('') === args.code.repeat(2)) state.plan = args.code;",
        takes({ code: text }),
      ) +
      transfer('name'),
  );
  expect(next[1]).toContain('load: it saved nothing with the arguments tried');
});

test('private numbers are secrets unless the desk is sent them, and only one that leaks fails the draft', async () => {
  const agent = (more: string) =>
    tool('set_bank', 'state.payee = args.iban.toLowerCase();', takes({ iban: text })) +
    tool('verify', 'state.digits = args.ssn4;', takes({ ssn4: text })) +
    tool('pick', 'state.held = args.accountNumber;', takes({ accountNumber: text })) +
    sending(`ends: state.payee?.slice(-4), held: state.held, ${more}`);
  const { found, next, findings } = await drafted(agent(''));
  expect(found.slice(2)).toEqual(['questions: held', 'secrets: verify(ssn4), digits, set_bank(iban), payee']);
  expect(next[1]).toContain('The desk is sent the whole of pick(accountNumber), held.');
  expect(findings).toEqual([]);
  expect((await drafted(agent('ssn: state.digits'))).findings).toEqual([
    'secret-leaked verify(ssn4)',
    'secret-leaked digits',
  ]);
});

test('two numbers get two values, so one is not taken for a copy of a secret', async () => {
  const { found, findings } = await drafted(
    tool('verify', 'state.verified = args.pin.length === 4;', takes({ pin: text })) +
      tool('pick', 'state.order = args.orderNumber; state.zip = args.zip;', takes({ orderNumber: text, zip: text })) +
      sending('order: state.order, zip: state.zip'),
  );
  expect(found.slice(2)).toEqual(['questions: order, zip', 'secrets: verify(pin)']);
  expect(findings).toEqual([]);
});

test('an enum is a question, whether it is sent as a code or lost', async () => {
  const agent = (sent: string) =>
    tool('seat', 'state.cabin = args.cabin;', takes({ cabin: { enum: ['economy', 'business'] } })) +
    sending(`note: ${sent}`);
  const sound = await drafted(agent("{ economy: 'Y', business: 'J' }[state.cabin]"));
  expect(sound.contract).toContain("fact: 'cabin'");
  expect(sound.findings).toEqual([]);
  expect((await drafted(agent("'none'"))).findings).toEqual(['fact-lost cabin']);
});

test('wording is drafted from what the agent can say, with its place, and never from a page', async () => {
  const PROMISE = "Hold on, you won't need to repeat anything.";
  const files = {
    'agent/tools.ts': greet + transfer('name'),
    'app/labels.ts': `import type { greet } from '../agent/tools.js';\nexport const label = "Our team has the whole story.";`,
    'app/page.tsx': `import '../agent/tools.js'; import { label } from './labels.js';
      const banner = 'My colleague will have everything.'; export default () => <p>{banner}{label}</p>;`,
  };
  const [bare, prompted] = [
    project(files),
    project({
      ...files,
      'server/prompt.ts': `export const prompt = \`Be brief.\n${PROMISE}\`;`,
      'server/route.ts': "import '../agent/tools.js'; import './prompt.js';",
    }),
  ];
  expect((await init({ cwd: bare.dir })).init.found.slice(2)).toEqual(['questions: name']);
  expect(bare.read('specs/handoff.contract.ts')).not.toContain('wording');
  expect((await init({ cwd: prompted.dir })).init.found.slice(2)).toEqual([
    'questions: name',
    'wording: promise (from server/prompt.ts:2)',
  ]);
  expect(prompted.read('specs/handoff.contract.ts')).toContain(PROMISE.replace("'", "\\'"));
});

test('a transfer that only fills a variable is said to send nothing, and each loss is at its argument', () => {
  const names = ['customerEmail', 'customerName', 'orderNumber', 'subject', 'description'];
  const agent = (more: string) => `const recent = new Map();
    export const transfer = { name: 'transfer_to_human', parameters: { type: 'object', required: ${JSON.stringify(names)}, properties: {
      ${names.map((name) => `${name}: { type: 'string' },`).join('\n')}
    } }, async execute(args) { recent.set(args.subject, { at: 1 }); ${more} return { ok: true }; } };`;
  const broken = project({ 'tools.ts': agent('') });
  const { stdout } = broken.cli(['init']);
  expect(stdout).toContain('Nothing left the process. The transfer only added to a variable\n  recent\n');
  expect(Array.from(stdout.matchAll(/^error fact-lost .*:(\d+)$/gm), ([, line]) => Number(line))).toEqual([
    3, 4, 5, 6, 7,
  ]);
  expect(broken.read('specs/handoff.contract.ts')).not.toMatch(/.{121}/);
  const sound = project({ 'tools.ts': agent(`if (!(await ${post('...args')}).ok) return { ok: false };`) });
  expect(sound.cli(['init']).stdout).toContain('The transfer sent\n  POST https://desk.example/tickets');
});

test('it never overwrites, and says so', () => {
  const mine = { 'specs/handoff.contract.ts': '// mine', 'specs/handoff.spec.ts': '// mine too' };
  const app = project({ 'tools.ts': greet + transfer('name'), ...mine });
  const { status, stdout } = app.cli(['init']);
  expect(status).toBe(0);
  expect(stdout).toContain('Left specs/handoff.contract.ts as it is\nLeft specs/handoff.spec.ts as it is\n');
  expect(Object.keys(mine).map(app.read)).toEqual(Object.values(mine));
});

test('with no transfer, the draft still runs and records a fixture', async () => {
  const app = project({ 'tools.ts': greet });
  expect((await init({ cwd: app.dir })).init.next[0]).toContain('No transfer to a person was found');
  expect(listed(await check({ cwd: app.dir, update: true }))).toEqual([]);
  expect(app.files()).toContain('generated/handoff/usual.json');
});

test('an agent that cannot be loaded gets a draft, the cause and exit status 2', () => {
  const app = project({ 'tools.ts': `${greet}\nconst broken = ;` });
  expect(app.cli(['init'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot be compiled'),
    stdout: expect.stringContaining('The draft does not run yet.'),
  });
});

test('with no tool, nothing is written', () => {
  const app = project({ 'index.ts': 'export const a = 1;' });
  expect(app.cli(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('No tool was found') });
  expect(app.files()).toEqual(['index.ts']);
});

test('watch mode runs the contract again when a tool changes', async () => {
  const app = project({ 'agent/tools.ts': greet + transfer('name') });
  await init({ cwd: app.dir });
  const vitest = spawn(process.execPath, [join(REPO, 'node_modules/vitest/vitest.mjs'), '--watch'], {
    cwd: app.dir,
    env: { PATH: process.env.PATH, NO_COLOR: '1' },
  });
  onTestFinished(() => void vitest.kill());
  let output = '';
  for (const stream of [vitest.stdout, vitest.stderr]) stream.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 50_000 }).toMatch(/PASS +Waiting for file changes/);
  app.write({ 'agent/tools.ts': greet + transfer('full_name') });
  await expect.poll(() => output, { timeout: 50_000 }).toContain('error fact-lost');
});

test("with nothing saved, the questions are the transfer's arguments that say who the customer is", async () => {
  const app = project({
    'tools.ts': `export const transfer = {
      name: 'transfer_to_human',
      parameters: { type: 'object', properties: { customerPhone: { type: 'string' }, urgency: { type: 'string' } }, required: ['customerPhone'] },
      execute: async ({ customerPhone, urgency }) => ({ ok: (await ${post('phone: customerPhone, urgency')}).ok }),
    };`,
  });
  expect((await init({ cwd: app.dir })).init.found).toContain('questions: transfer_to_human(customerPhone)');
  expect(listed(await check({ cwd: app.dir, update: true, runs: 0 }))).toEqual([]);
});

test('a credential is drafted as a secret, by its name or by what its schema says', async () => {
  const properties = {
    name: { type: 'string' },
    passwd: { type: 'string' },
    first_pet: { type: 'string' },
    reply: { type: 'string', description: 'The memorable word, as the caller says it' },
  };
  const parameters = `parameters: ${JSON.stringify({ type: 'object', properties, required: Object.keys(properties) })}`;
  const saves =
    'state.name = args.name; state.login = args.passwd; state.pet = args.first_pet; state.said = args.reply;';
  const { dir: cwd } = project({ 'agent/tools.ts': tool('identify', saves, parameters) + transfer('name') });
  expect((await init({ cwd })).init.found.slice(2)).toEqual([
    'questions: name',
    'secrets: identify(passwd), identify(first_pet), identify(reply), login, pet, said',
  ]);
  expect(listed(await check({ cwd, runs: 0 }))).toEqual([]);
});
