import { describe, expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { scanProject } from '../scan/project.js';
import { tool } from '../support/agent.js';
import * as source from './source.js';

const dead = { send: '{ city: state.city, seat: state.seat_no }' };

pairs({
  'a key that nothing writes': {
    broken: dead,
    finds: ['key-never-written seat_no'],
    sound: { ...dead, start: { seat_no: '14C' } },
  },
  'a key that only an unused tool writes': {
    ...dead,
    broken: {},
    finds: ['key-never-written seat_no'],
    sound: { top: tool('pick', 'state.seat_no = args.seat;') },
  },
});

test('names the key that was meant', async () => {
  expect(await messages('key-never-written', { ...dead, top: tool('pick', 'state.seat_number = args.seat;') }))
    .toMatchInlineSnapshot(`
    "warning agent/tools.ts
    seat_no is read by transfer, but nothing writes it, so whatever it should tell is always missing.
    likely   seat_number, which is written
    Read seat_number, or write seat_no. If it comes from outside, put it in the contract's start."
  `);
});

describe('with no contract', () => {
  const { agent, transfer } = source;
  const save = source.tool('pick', 'trip.seat_number = input.seat;', ['seat']);
  const tell = (key: string) => source.tool('tell', `return trip.${key};`);
  const start = (keys: string) => `run(ferry, 'Hello', { context: { ${keys} } });`;
  source.scans({
    'a key that looks like one which nothing reads': [agent(save, tell('seat_no')), 'key-never-written seat_no'],
    'a key that may come from outside': [agent(save, tell('locale'))],
    'a key that the session starts with': [agent(save, tell('seat_no'), start('seat_no: "1A"'))],
    'a service': [agent(save, tell('seat_plans.reserve()'))],
    'a like key in another agent': [{ 'ferry.ts': agent(save), 'hotel.ts': agent(tell('seat_no')) }],
    'a key that a transfer reads, where the start is in view': [
      agent(transfer('return { ref: trip.ref, caller: trip.caller };'), start('caller: "0700"')),
      'key-never-written ref',
    ],
  });
});

describe('a column', () => {
  const agent = (top: string, save: string, tell: string) =>
    source.agent(top, source.tool('save', save, ['email']), source.tool('tell', tell));
  const pool = "import { pool } from 'pg';";
  const saveSql = (column: string) => `await pool.query('INSERT INTO leads (${column}) VALUES ($1)', [input.email]);`;
  const tellSql = (column: string) => `return (await pool.query('SELECT * FROM leads')).rows[0].${column};`;
  const sql = (written: string, read: string) => agent(pool, saveSql(written), tellSql(read));
  const broken = sql('email', 'email_address');

  const clients: Record<string, [table: string, source: (read: string) => string]> = {
    SQL: ['leads', (read) => sql('email', read)],
    Supabase: [
      'leads',
      (read) =>
        agent(
          '',
          "await db.from('leads').insert({ email: input.email });",
          `return db.from('leads').select('${read}');`,
        ),
    ],
    Prisma: [
      'lead',
      (read) =>
        agent(
          '',
          'await prisma.lead.create({ data: { email: input.email } });',
          `return (await prisma.lead.findFirst()).${read};`,
        ),
    ],
    Drizzle: [
      'leads',
      (read) =>
        agent(
          "import { pgTable } from 'drizzle-orm/pg-core'; const leads = pgTable('leads', {});",
          'await db.insert(leads).values({ email: input.email });',
          `return db.select({ to: leads.${read} }).from(leads);`,
        ),
    ],
    Mongoose: [
      'Lead',
      (read) =>
        agent(
          "import { model } from 'mongoose'; const Lead = model('Lead', schema);",
          'await new Lead({ email: input.email }).save();',
          `return (await Lead.findOne()).${read};`,
        ),
    ],
    Redis: [
      'lead:*',
      (read) =>
        agent(
          '',
          "await redis.hset(`lead:${id}`, 'email', input.email);",
          `return redis.hget('lead:' + id, '${read}');`,
        ),
    ],
  };
  for (const [client, [table, reading]] of Object.entries(clients))
    source.scans({
      [`${client}: another than the one saved`]: [reading('email_address'), `key-never-written ${table}.email_address`],
      [`${client}: the one saved`]: [reading('email')],
    });

  const beside = (name: string, text: string) => ({ 'agent.ts': broken, [name]: text });
  const admin = (statement: string) =>
    `${pool} app.post('/', (request) => pool.query(\`${statement}\`, request.body));`;
  source.scans({
    'in another case': [sql('call_id', 'callId'), 'key-never-written leads.callId'],
    'with a letter left out': [sql('address', 'adress'), 'key-never-written leads.adress'],
    'in capitals': [sql('EMAIL', 'email')],
    'that only shares a word': [sql('first_name', 'last_name')],
    'that says more about the one saved': [sql('email', 'email_verified')],
    'that a database usually fills': [sql('lead_status', 'status')],
    'beside one that is also read': [sql('email', 'email_address ?? (await pool.query("SELECT email FROM leads"))')],
    'that an admin route writes': [beside('admin.ts', admin('UPDATE leads SET email_address = $1'))],
    'that an admin route writes in another table': [
      beside('admin.ts', admin('UPDATE staff SET email_address = $1')),
      'key-never-written leads.email_address',
    ],
    'of a table with a write that is not spelt': [beside('admin.ts', admin('UPDATE leads SET ${request.sets}'))],
    'that is written to a table that is not named': [
      beside('admin.ts', admin('UPDATE ${request.table} SET email_address = $1')),
    ],
    'with no default': [
      beside('schema.sql', "CREATE TABLE leads (email_address text, kind text DEFAULT 'new');"),
      'key-never-written leads.email_address',
    ],
    'that the schema generates': [
      beside('schema.sql', 'CREATE TABLE leads (email_address text GENERATED ALWAYS AS (email) STORED);'),
    ],
    'that a stored procedure is given': [beside('admin.ts', "db.rpc('enrol', { p_email_address: address });")],
    'that a field of a model has a default for': [
      beside('model.ts', "new Schema({ email_address: { type: String, default: '' } });"),
    ],
    'that a seed fills': [beside('seed.sql', "INSERT INTO leads (email_address) VALUES ('a@example.com');")],
    'that another language may fill': [beside('sync.py', 'save("leads", email_address=address)')],
    'that an ORM maps a field to': [
      agent(pool, 'await prisma.leads.create({ data: { emailAddress: input.email } });', tellSql('email_address')),
    ],
    'that the client renames': [
      agent(`${pool} postgres({ transform: postgres.camel });`, saveSql('call_id'), tellSql('callId')),
    ],
  });

  test('a scan of one entry file still heeds the files that it does not import', () => {
    const filled = (statement: string) =>
      scanProject(beside('admin.ts', admin(statement)), { entries: ['agent.ts'] }).filledColumns;
    expect(filled('UPDATE leads SET email_address = $1')).toEqual(['leads.email_address']);
    expect(filled('UPDATE leads SET name = $1')).toBeUndefined();
  });

  test('names the column that was meant', async () => {
    expect(await source.scanMessages(broken)).toMatchInlineSnapshot(`
      "warning agent.ts:4
      The column leads.email_address is read by tell, but nothing writes it, so whatever it should tell is always missing.
      likely   leads.email, which is written at agent.ts:3 and never read
      Read leads.email, or write leads.email_address. If another system fills it, ignore this with that reason."
    `);
  });
});
