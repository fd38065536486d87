import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { check } from '../../harness/index.js';
import { agentFiles, listed, tool, type Agent } from '../support/agent.js';
import { withClients } from './support.js';

const findingsOf = async (agent: Agent) =>
  listed(await check({ cwd: withClients(agentFiles(agent)).dir, update: true }));
const JOURNEY = {
  journeys: { call: [{ tool: 'pick', args: { day: 'Tuesday week' } }, 'transfer'] },
  questions: { day: { ask: 'Which day?', fact: 'pick(day)' } },
};
const LOST = ['fact-lost pick(day)'];
const SUPABASE = `import { createClient } from '@supabase/supabase-js';\nconst db = createClient('https://db.example', 'anon');\n`;

describe('a stub that remembers a Supabase table is answered by Postgres', () => {
  const UPDATE = `update({ day: args.day }).eq('chat_id', 'CA1')`;
  test.each([
    [
      'an upsert, read with single',
      `upsert({ chat_id: 'CA1', day: args.day }, { onConflict: 'chat_id' })`,
      `select('day').single()`,
      'data.day',
      [],
    ],
    [
      'the newest row',
      `insert({ chat_id: 'CA1', day: args.day })`,
      `select().order('created_at', { ascending: false }).limit(1)`,
      'data[0].day',
      [],
    ],
    [
      'the oldest row',
      `insert({ chat_id: 'CA1', day: args.day })`,
      `select().order('id').limit(1)`,
      'data[0].day',
      LOST,
    ],
    ['an alias and a list', UPDATE, `select('when:day').in('chat_id', ['CA1'])`, 'data[0].when', []],
    ['a filter on another column', UPDATE, `select().eq('chatId', 'CA1')`, 'data?.[0]?.day', LOST],
    ['a column that is not selected', UPDATE, `select('chat_id, guests(name)')`, 'data[0].day', LOST],
  ])('%s', async (_, write, read, value, expected) => {
    const tools =
      SUPABASE +
      tool('pick', `await db.from('visits').${write};`) +
      tool(
        'transfer',
        `const { data } = await db.from('visits').${read}; return { package: { day: ${value} ?? null } };`,
      );
    const backend = {
      '* https://db.example/rest/v1/visits*': { remembers: true, json: [{ id: 1, chat_id: 'CA1', day: null }] },
    };
    expect(await findingsOf({ tools, backend, ...JOURNEY })).toEqual(expected);
  });
});

const SCHEMA = `
create extension if not exists vector;
select pg_sleep(1);
create table visits (id uuid primary key default uuid_generate_v4(), day text, embedding vector(3), owner uuid references auth.users);
create table tickets (id serial primary key, chat text, day text);
create function hand_over(chat text) returns int language plpgsql as $$
begin
  if chat = '' then raise exception 'no chat'; end if;
  insert into tickets (chat, day) select chat, SOURCE from visits;
  return 1;
end $$;`;
const INBOX = { 'inbox.ts': `export const GET = (db) => db.from('tickets').select();` };
const ON_POSTGRES = { ...JOURNEY, databases: { postgres: {} }, handoff: { package: { table: 'tickets' } } };

test.each([
  ['day', []],
  ['null', LOST],
])("what a database function writes is the desk's: %s", async (source, expected) => {
  const transfer = `const refusal = await db.rpc('hand_over', { chat: '' });
    if (refusal.status !== 400 || refusal.error.code !== 'P0001') throw new Error(JSON.stringify(refusal));
    return { ok: !(await db.rpc('hand_over', { chat: 'CA1' })).error };`;
  const tools =
    SUPABASE + tool('pick', `await db.from('visits').insert({ day: args.day });`) + tool('transfer', transfer);
  const files = { 'supabase/migrations/1.sql': SCHEMA.replace('SOURCE', source), ...INBOX };
  expect(await findingsOf({ ...ON_POSTGRES, tools, files })).toEqual(expected);
});

const PG = `import pg from 'pg';\nconst db = new pg.Pool();\n`;
const PICK = tool('pick', `await db.query('insert into visits (day) values ($1)', [args.day]);`);
const COPY = `insert into tickets (chat, day) select 'CA1', day from visits`;

test.each([
  ['commits', `await one.query(COPY); await one.query('commit');`, []],
  [
    'rolls back to a savepoint',
    `await one.query('savepoint a'); await one.query(COPY); await one.query('rollback to a; commit');`,
    ['handoff-undelivered'],
  ],
  ['never commits', 'await one.query(COPY);', ['handoff-undelivered']],
  ['waits for another connection', `await db.query('select 1'); await one.query(COPY); await one.query('commit');`, []],
])('a transfer whose transaction %s', async (_, body, expected) => {
  const transfer = `const one = await db.connect(); await one.query('begin'); ${body} return { ok: true };`;
  const tools = `${PG}const COPY = "${COPY}";\n${PICK}${tool('transfer', transfer)}`;
  expect(await findingsOf({ ...ON_POSTGRES, tools, files: { 'schema.sql': SCHEMA, ...INBOX } })).toEqual(expected);
});

test('a column is a fact, and tables that the agent makes as it loads are there for each run', async () => {
  const create = `for (const table of ['visits', 'tickets']) await db.query('create table ' + table + ' (chat text, day text)');\n`;
  const agent = (sql: string) => ({
    ...ON_POSTGRES,
    tools: PG + create + PICK + tool('transfer', `await db.query("${sql}"); return { ok: true };`),
    questions: { day: { ask: 'Which day?', fact: 'visits.day' } },
    files: INBOX,
  });
  expect(await findingsOf(agent(COPY))).toEqual([]);
  expect(await findingsOf(agent(COPY.replace(', day from', ', chat from')))).toEqual(['fact-lost visits.day']);
});

test.each([
  [`db.query('select pg_notify($1, $2)', ['desk', 'PIN ' + state.pin])`, ['secret-leaked pin']],
  ["db.query(`notify desk, 'PIN ${state.pin}'`)", ['secret-leaked pin']],
  [`db.query("notify desk, 'new'")`, []],
])('a notification is in the ledger: %s', async (notify, expected) => {
  const tools = PG + PICK + tool('transfer', `await db.query("${COPY}"); await ${notify}; return { ok: true };`);
  const files = { 'schema.sql': SCHEMA, ...INBOX };
  expect(await findingsOf({ ...ON_POSTGRES, tools, files, start: { pin: '739154' }, secrets: ['pin'] })).toEqual(
    expected,
  );
});

test('a statement that the schema cannot run is listed as a guess, without its value', async () => {
  const audit = `await db.query('insert into tickets (id) values ($1)', [state.pin]).catch(() => {});`;
  const tools =
    PG +
    tool('pick', `${audit} await db.query('insert into visits (day) values ($1)', [args.day]);`) +
    tool('transfer', `await db.query("${COPY}"); return { ok: true };`);
  const agent = {
    ...ON_POSTGRES,
    tools,
    files: { 'schema.sql': SCHEMA, ...INBOX },
    start: { pin: 'k739154' },
    secrets: ['pin'],
  };
  const { findings } = await check({ cwd: withClients(agentFiles(agent)).dir, update: true });
  expect(findings.find(({ rule }) => rule === 'run-guessed').message).toContain(
    'statement   the database refused a statement (invalid input syntax for type integer)   agent/tools.ts:3',
  );
  expect(JSON.stringify(findings)).not.toContain('739154');
});

test('with no schema, tables follow what SQL writes', async () => {
  const transfer = `const { rows } = await db.query('select day from visits order by created_at desc limit 1');
    await db.query('insert into tickets (chat, facts) values ($1, $2)', ['CA1', rows[0]]);`;
  expect(await findingsOf({ ...ON_POSTGRES, tools: PG + PICK + tool('transfer', transfer), files: INBOX })).toEqual([]);
});

test.each(['', `this.write('HELO')`])('a connection in another protocol is still refused: %s', async (greeting) => {
  let connections = 0;
  const server = createServer(() => connections++).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const connect = `await new Promise((done) => net.connect(${port}, '127.0.0.1').on('error', done).on('connect', function () { ${greeting} }));`;
  const tools = `import net from 'node:net';\n${tool('pick', connect)}${tool('transfer', '')}`;
  expect(await findingsOf({ ...ON_POSTGRES, tools })).toEqual([
    expect.stringMatching(`^connection-refused: .*127.0.0.1:${port}`),
  ]);
  expect(connections).toBe(0);
});
