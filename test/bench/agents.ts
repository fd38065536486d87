// The projects that the speed benchmark generates.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { REPO } from './meter.js';

const MANIFEST = { name: 'agent', type: 'module', main: 'src/index.ts', dependencies: { zod: '*' } };
const TOOLS_A_FILE = 4;
const upTo = (count: number) => [...Array(count).keys()];

/** Each tool writes one key itself and one through a shared helper, and reads the key of the tool before it. */
const tool = (number: number) => `
export const step${number} = {
  name: 'step_${number}',
  description: 'Takes step ${number} of the case.',
  parameters: z.object({ value: z.string(), count: z.number().optional() }),
  execute: async ({ value, count }: { value: string; count?: number }, { memory }: Context) => {
    const before = memory.get('value_${Math.max(0, number - 1)}');
    memory.set('value_${number}', value.trim());
    if (count) remember(memory, 'count_${number}', count);
    return { saved: true, before };
  },
};`;

export function manyTools(count: number): Record<string, string> {
  const files = upTo(count / TOOLS_A_FILE);
  const head = "import { z } from 'zod';\nimport { remember, type Context } from '../memory.js';";
  const toolsIn = (file: number) => upTo(TOOLS_A_FILE).map((at) => tool(file * TOOLS_A_FILE + at));
  return {
    'package.json': JSON.stringify(MANIFEST),
    'tsconfig.json': JSON.stringify({ compilerOptions: { module: 'NodeNext', strict: true } }),
    'src/index.ts': files.map((file) => `export * from './tools/part${file}.js';\n`).join(''),
    'src/memory.ts': `export interface Context { memory: Map<string, unknown> }
export function remember(memory: Context['memory'], key: string, value: unknown) { memory.set(key, value); }`,
    ...Object.fromEntries(files.map((file) => [`src/tools/part${file}.ts`, `${head}${toolsIn(file).join('')}\n`])),
  };
}

const FIVE_TOOLS = `import { z } from 'zod';

const CUSTOMERS = { 'C-20417': { name: 'Noor Vale', pin: '730519' }, 'C-31852': { name: 'Tomas Reed', pin: '114826' } };
const CHARGES = { ch_501: 'Tidewater Cafe, 18.40', ch_502: 'Harbour Books, 62.15' };

export const findCustomer = {
  name: 'find_customer',
  parameters: z.object({ number: z.string() }),
  execute: ({ number }, { memory }) => {
    if (!CUSTOMERS[number]) return { found: false };
    memory.set('customer_number', number);
    memory.set('display_name', CUSTOMERS[number].name);
    return { found: true };
  },
};

export const checkPin = {
  name: 'check_pin',
  requires: ['customer_number'],
  parameters: z.object({ pin: z.string() }),
  execute: ({ pin }, { memory }) => {
    memory.set('verified', CUSTOMERS[memory.get('customer_number')]?.pin === pin);
    return { verified: memory.get('verified') };
  },
};

export const pickCharge = {
  name: 'pick_charge',
  parameters: z.object({ id: z.enum(['ch_501', 'ch_502']) }),
  execute: ({ id }, { memory }) => {
    memory.set('charge_label', CHARGES[id]);
    return { charge: CHARGES[id] };
  },
};

export const giveReason = {
  name: 'give_reason',
  parameters: z.object({ reason: z.string() }),
  execute: ({ reason }, { memory }) => {
    memory.set('reason', reason);
    return { saved: true };
  },
};

export const transfer = {
  name: 'transfer',
  parameters: z.object({}),
  execute: async (_, { memory }) => {
    const keys = ['customer_number', 'display_name', 'charge_label', 'reason', 'verified'];
    const body = JSON.stringify(Object.fromEntries(keys.map((key) => [key, memory.get(key) ?? null])));
    const { ok } = await fetch('https://desk.example/handoffs', { method: 'POST', body });
    return { status: ok ? 'transferred' : 'failed' };
  },
};
`;

export function fiveTools(journeys: number): Record<string, string> {
  const steps = (number: number) => [
    { tool: 'find_customer', args: { number: number % 2 ? 'C-31852' : 'C-20417' } },
    { tool: 'check_pin', args: { pin: number % 2 ? '114826' : '730519' } },
    { tool: 'pick_charge', args: { id: number % 3 ? 'ch_501' : 'ch_502' } },
    { tool: 'give_reason', args: { reason: `It was charged ${number + 2} times` } },
    'transfer',
  ];
  const contract = {
    agent: { framework: 'plain', module: '../src/index.ts' },
    backend: { 'POST https://desk.example/handoffs': { status: 201 } },
    journeys: Object.fromEntries(upTo(journeys).map((number) => [`dispute ${number}`, steps(number)])),
    handoff: { tool: 'transfer', package: { request: 'POST https://desk.example/handoffs' } },
    questions: {
      name: { ask: 'Can I take your name?', fact: 'display_name' },
      charge: { ask: 'Which charge is it?', fact: 'charge_label' },
      reason: { ask: 'What is wrong with it?', fact: 'reason' },
    },
    secrets: ['check_pin(pin)'],
    wording: {
      confirm: {
        spoken: 'before',
        source: { text: 'I will pass on what you have told me.' },
        promises: ['name', 'charge'],
      },
    },
  };
  return {
    'package.json': JSON.stringify(MANIFEST),
    'src/index.ts': FIVE_TOOLS,
    'specs/dispute.contract.ts': `export default ${JSON.stringify(contract, null, 2)};`,
  };
}

const PRISMA_SCHEMA = `generator client {\n  provider = "prisma-client-js"\n}
datasource db {\n  provider = "postgresql"\n  url = env("DATABASE_URL")\n}
model Call {\n  id String @id\n  name String?\n  isVerified Boolean @default(false)\n  charge String?\n  reason String?\n  tickets Ticket[]\n}
model Ticket {
  id String @id @default(cuid())\n  name String?\n  charge String?\n  reason String?\n  createdAt DateTime @default(now())
  callId String\n  call Call @relation(fields: [callId], references: [id])\n}`;

const STORES = {
  postgres: {
    'prisma/schema.prisma': PRISMA_SCHEMA,
    'src/store.ts': `import { PrismaClient } from '@prisma/client';
const prisma = new PrismaClient();
export const save = (id, data) => prisma.call.upsert({ where: { id }, create: { id, ...data }, update: data });
export const load = (id) => prisma.call.findUnique({ where: { id } });
export const file = ({ id, name, charge, reason }) => prisma.ticket.create({ data: { callId: id, name, charge, reason } });
export const GET = () => prisma.ticket.findMany();`,
  },
  sqlite: {
    'src/store.ts': `import Database from 'better-sqlite3';
const db = new Database('calls.db');
db.exec(\`create table if not exists calls (id text primary key, name text, isVerified integer, charge text, reason text);
  create table if not exists tickets (id integer primary key, call_id text references calls, name text, charge text, reason text)\`);
export function save(id, data) {
  const [[column, value]] = Object.entries(data);
  db.prepare(\`insert into calls (id, \${column}) values (?, ?) on conflict (id) do update set \${column} = excluded.\${column}\`)
    .run(id, typeof value === 'boolean' ? Number(value) : value);
}
export const load = (id) => db.prepare('select * from calls where id = ?').get(id);
export const file = (call) => db.prepare('insert into tickets (call_id, name, charge, reason) values (@id, @name, @charge, @reason)').run(call);
export const GET = () => db.prepare('select * from tickets').all();`,
  },
};

/** Five tools that keep the call in a database, with Prisma on Postgres or better-sqlite3, and hand over by a row. */
export function fiveToolsOn(database: keyof typeof STORES): Record<string, string> {
  const saving = (name: string, argument: string, data: string) =>
    `export const ${name} = { name: '${name}', parameters: z.object({ ${argument}: z.string() }),
  execute: async ({ ${argument} }, { callId = 'CA1' }) => void (await save(callId, ${data})) };\n`;
  const steps = (number: number) => [
    { tool: 'give_name', args: { name: ['Ada Obi', 'Bo Lind', 'Cy Tran'][number] } },
    { tool: 'check_pin', args: { pin: number % 2 ? '114826' : '730519' } },
    { tool: 'pick_charge', args: { charge: `Harbour Books ${number + 14}.50` } },
    { tool: 'give_reason', args: { reason: `It was charged ${number + 2} times` } },
    'transfer',
  ];
  const contract = {
    agent: { framework: 'plain', module: '../src/index.ts' },
    databases: { [database]: {} },
    journeys: Object.fromEntries([0, 1, 2].map((number) => [`dispute ${number}`, steps(number)])),
    handoff: { tool: 'transfer', package: { table: 'tickets' } },
    questions: {
      name: { ask: 'Can I take your name?', fact: 'give_name(name)' },
      charge: { ask: 'Which charge is it?', fact: 'pick_charge(charge)' },
      reason: { ask: 'What is wrong with it?', fact: 'give_reason(reason)' },
    },
    secrets: ['check_pin(pin)'],
  };
  return {
    ...STORES[database],
    'package.json': JSON.stringify(MANIFEST),
    'src/index.ts': `import { z } from 'zod';\nimport { file, load, save } from './store.js';
${saving('give_name', 'name', '{ name }')}${saving('check_pin', 'pin', "{ isVerified: pin === '730519' }")}
${saving('pick_charge', 'charge', '{ charge }')}${saving('give_reason', 'reason', '{ reason }')}
export const transfer = { name: 'transfer', parameters: z.object({}), async execute(_, { callId = 'CA1' }) {
  const call = await load(callId);
  if (!call) return { ok: false, error: 'Nothing is known yet.' };
  await file(call);
  return { ok: true };
} };`,
    'specs/dispute.contract.ts': `export default ${JSON.stringify(contract, null, 2)};`,
  };
}

/** A form with a question for each field. Each tool takes `fieldsATool` of them, and the handoff sends all. */
export function manyQuestions(count: number, fieldsATool: number): Record<string, string> {
  const parts = upTo(count / fieldsATool);
  const fieldsOf = (part: number) => upTo(fieldsATool).map((at) => `field_${part * fieldsATool + at}`);
  const saving = (part: number) => `export const part_${part} = {
  name: 'part_${part}',
  parameters: z.object({ ${fieldsOf(part).map((field) => `${field}: z.string()`)} }),
  execute: (args, { memory }) => {
    ${fieldsOf(part)
      .map((field) => `memory.set('${field}', args.${field});`)
      .join('\n    ')}
    return { saved: true };
  },
};`;
  const answers = (part: number) => Object.fromEntries(fieldsOf(part).map((field) => [field, `Answer to ${field}.`]));
  const fields = parts.flatMap(fieldsOf);
  const contract = {
    agent: { framework: 'plain', module: '../src/index.ts' },
    backend: { 'POST https://desk.example/handoffs': { status: 201 } },
    journeys: { form: [...parts.map((part) => ({ tool: `part_${part}`, args: answers(part) })), 'transfer'] },
    handoff: { tool: 'transfer', package: { request: 'POST https://desk.example/handoffs' } },
    questions: Object.fromEntries(fields.map((field) => [field, { ask: `What is ${field}?`, fact: field }])),
  };
  return {
    'package.json': JSON.stringify(MANIFEST),
    'src/index.ts': `import { z } from 'zod';
${parts.map(saving).join('\n')}
export const transfer = {
  name: 'transfer',
  parameters: z.object({}),
  execute: async (_, { memory }) => {
    const body = JSON.stringify({ ${fields.map((field) => `${field}: memory.get('${field}')`)} });
    const { ok } = await fetch('https://desk.example/handoffs', { method: 'POST', body });
    return { status: ok ? 'transferred' : 'failed' };
  },
};`,
    'specs/form.contract.ts': `export default ${JSON.stringify(contract, null, 2)};`,
  };
}

/** A real source tree: deskcheck's own, with the files that tell knip where it starts. */
export function ownSource(): Record<string, string> {
  const files = globSync(['harness/**/*.ts', 'package.json', 'tsconfig.json', 'knip.jsonc'], { cwd: REPO });
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(REPO, file), 'utf8')]));
}
