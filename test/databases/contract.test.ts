// What a contract can say of a database. SQLite starts fastest, and the engines share all of this.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import load from '@sqlite.org/sqlite-wasm';
import { describe, expect, test } from 'vitest';
import { init } from '../../harness/commands/init/index.js';
import { loadFixture } from '../../harness/fixtures.js';
import { check } from '../../harness/index.js';
import { agentFiles, checkAgent, findingsFor, listed, tool, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';

const SCHEMA = `
create table shops (id integer primary key, plan text not null check (plan in ('free', 'paid')));
create table chats (id text primary key, shop_id integer not null references shops, email text, pin text, facts text, status text);
create table tickets (id integer primary key, chat_id text references chats, email text, note text);`;
const SAVE = `run('update chats set email = ? where id = ?', args.email, 'CA1');`;
const COPY = `run('insert into tickets (chat_id, email) values (?, ?)', 'CA1', chat().email);`;

function agent({
  save = SAVE,
  transfer = COPY,
  schema = SCHEMA,
  ...rest
}: Partial<Agent> & { save?: string; transfer?: string; schema?: string } = {}): Agent {
  return {
    tools:
      `import Database from 'better-sqlite3';
      const db = new Database('chats.db');
      const run = (sql, ...values) => db.prepare(sql).run(...values);
      const chat = () => db.prepare('select * from chats where id = ?').get('CA1');\n` +
      tool('save', save) +
      tool('transfer', `${transfer} return { ok: true };`),
    databases: { sqlite: { rows: { chats: [{ id: 'CA1' }] } } },
    journeys: { call: [{ tool: 'save', args: { email: 'ada@mail.example', pin: '4821' } }, 'transfer'] },
    questions: { email: { ask: 'What is your email?', fact: 'save(email)' } },
    internal: { 'save(pin)': 'It is only checked.' },
    handoff: { package: { table: 'tickets' } },
    ...rest,
    files: {
      'schema.sql': schema,
      'inbox.ts': `export const GET = (db) => db.all('select * from tickets');`,
      ...rest.files,
    },
  };
}

const messageOf = async (given: Agent) => {
  const { errors, findings } = await checkAgent(given);
  return [...errors, ...findings][0].message;
};

async function fixtureOf(given: Agent) {
  const { dir: cwd } = project(agentFiles(given));
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  return loadFixture('desk', 'call', { cwd });
}

test('the rows before the handoff are the session, and a seeded row is given what it must have', async () => {
  const { session, origins, handoff } = await fixtureOf(agent());
  expect(session).toEqual({
    shops: [{ id: 1, plan: 'free' }],
    chats: [{ id: 'CA1', shop_id: 1, email: 'ada@mail.example', pin: null, facts: null, status: null }],
  });
  expect(origins).toEqual({ shops: 'start', chats: 'tool:save' });
  expect(handoff.package).toEqual({ id: 1, chat_id: 'CA1', email: 'ada@mail.example', note: null });
});

describe.each([
  ['chats.email', SAVE, 'chat().email'],
  [
    'chats.facts.email',
    `run('update chats set facts = ?', JSON.stringify({ email: args.email }));`,
    'JSON.parse(chat().facts).email',
  ],
])('the column %s is a fact', (fact, save, read) => {
  const reading = (value: string) =>
    agent({ save, transfer: COPY.replace('chat().email', value), questions: { email: { ask: 'Email?', fact } } });
  test('broken', async () => expect(await findingsFor(reading('chat().status'))).toEqual([`fact-lost ${fact}`]));
  test('sound', async () => expect(await findingsFor(reading(read))).toEqual([]));
  test('a copy of the value in the source does not carry it', async () =>
    expect(await findingsFor(reading(`'ada@mail.example'`))).toEqual([`fact-lost ${fact}`]));
});

test('a lost fact is traced to the table that it was saved in', async () => {
  expect(await messageOf(agent({ transfer: COPY.replace('chat().email', 'null') }))).toMatchInlineSnapshot(`
    "The desk will ask "What is your email?", which the customer already answered.
    given     save(email)   agent/tools.ts:5
    stopped   transfer does not collect it from where it is saved
    it went   saved to 'chats', not copied to 'tickets'   agent/tools.ts:5
    Copy save(email) from 'chats' into the package."
  `);
});

test('a ticket with only the key of the row is a warning, until that table is an outlet', async () => {
  const keyed = {
    schema: SCHEMA.replace('email text, note', 'note'),
    transfer: `run('insert into tickets (chat_id) values (?)', 'CA1');`,
  };
  const long = (given: Agent): Agent => JSON.parse(JSON.stringify(given).replaceAll('CA1', 'CA1042'));
  expect(await findingsFor(long(agent(keyed)))).toEqual(['fact-linked save(email)']);
  expect(
    await findingsFor(long(agent({ ...keyed, handoff: { package: [{ table: 'tickets' }, { table: 'chats' }] } }))),
  ).toEqual([]);
});

test('with no outlet named, marking the conversation does not show the desk the rest of its row', async () => {
  const mark = `run("update chats set status = 'human'");`;
  const found = (transfer: string) => findingsFor(agent({ transfer, handoff: { package: undefined } }));
  expect(await found(COPY.replace('chat().email', 'null') + mark)).toEqual(['fact-lost save(email)']);
  expect(await found(COPY + mark)).toEqual([]);
  expect(await found(mark)).toEqual([]);
});

test.each([
  ['rolled back', `db.exec('begin'); ${COPY} db.exec('rollback');`],
  ['rolled back to a savepoint', `db.exec('begin; savepoint a'); ${COPY} db.exec('rollback to a; commit');`],
  ['never committed', `db.exec('begin'); ${COPY}`],
  ['deleted', `${COPY} run('delete from tickets');`],
])('a ticket that is %s is not delivered', async (_, transfer) => {
  expect(await findingsFor(agent({ transfer }))).toEqual(['handoff-undelivered']);
});

test('an update that misses the row which earlier steps wrote hands nothing over', async () => {
  const flagging = (id: string) =>
    agent({
      transfer: `run("update chats set status = 'human' where id = ?", '${id}');`,
      handoff: { package: { table: 'chats' } },
    });
  expect(await findingsFor(flagging('CA2'))).toEqual(['handoff-undelivered']);
  expect(await findingsFor(flagging('CA1'))).toEqual([]);
});

test('a seeded column answers a question, as a record that is looked up does', async () => {
  const databases = { sqlite: { rows: { chats: [{ id: 'CA1', email: 'bo@mail.example' }] } } };
  const questions = { email: { ask: 'Email?', fact: 'chats.email' } };
  const reading = (transfer: string) => agent({ databases, questions, transfer, journeys: { call: ['transfer'] } });
  expect(await findingsFor(reading(COPY))).toEqual([]);
  expect(await findingsFor(reading(COPY.replace('chat().email', 'null')))).toEqual(['fact-lost chats.email']);
});

test("init gives the session the conversation's id, in the type of its column", async () => {
  const { files } = agent({ schema: SCHEMA.replace('id text primary', 'id integer primary') });
  const tools =
    `import Database from 'better-sqlite3';\nconst db = new Database('chats.db');\n` +
    tool(
      'save',
      `db.prepare('update chats set email = ? where id = ?').run(args.email, state.chatId);`,
      `parameters: { type: 'object', properties: { email: { type: 'string' } } }`,
    ) +
    tool(
      'transfer_to_human',
      `db.prepare('insert into tickets (chat_id, email) select id, email from chats where id = ?').run(state.chatId);`,
    );
  const app = project({ ...files, 'src/tools.ts': tools });
  const { found, verdict } = (await init({ cwd: app.dir })).init;
  expect(found).toContain('questions: save(email)');
  expect(verdict.sent.map(({ payload }) => payload)).toEqual([
    { id: 1, chat_id: expect.stringMatching(/^\d+/), email: expect.stringContaining('@'), note: null },
  ]);
});

test('each write to a table is refused in turn', async () => {
  const transfer = (after: string) =>
    `run('insert into tickets (chat_id) values (?)', 'CA1'); try { run('update tickets set email = ?', chat().email); } catch { ${after} }`;
  expect(await findingsFor(agent({ transfer: transfer('') }))).toEqual(['handoff-undelivered']);
  expect(await findingsFor(agent({ transfer: transfer('return { ok: false };') }))).toEqual([]);
});

describe('a secret', () => {
  const secret = { secrets: ['save(pin)'], internal: {} };
  const saving = (value: string) => `${SAVE} run('update chats set pin = ?', ${value});`;
  test('leaks in a ticket', async () => {
    const transfer = `run('insert into tickets (chat_id, email, note) values (?, ?, ?)', 'CA1', chat().email, 'PIN ' + chat().pin);`;
    expect(await findingsFor(agent({ ...secret, save: saving('args.pin'), transfer }))).toEqual([
      'secret-leaked save(pin)',
    ]);
  });
  test.each([
    ['args.pin', '4821'],
    ['[...args.pin].reverse().join("x")', '1x2x8x4'],
  ])('is masked in the rows of a fixture, as %s', async (value, stored) => {
    const { session } = await fixtureOf(agent({ ...secret, save: saving(value) }));
    expect(session.chats[0].pin).toHaveLength(stored.length);
    expect(session.chats[0].pin).not.toBe(stored);
  });
});

describe('what only the rows or the schema may explain is no error', () => {
  const optional = `run('insert into tickets (note, email) values (?, ?)', 'Chat CA1', chat()?.email ?? null);`;
  test('an update that found no row', async () => {
    const unseeded = agent({ transfer: optional, databases: { sqlite: {} } });
    expect(await findingsFor(unseeded)).toEqual(['fact-unknown save(email)']);
    expect(await messageOf(unseeded)).toContain('found no row');
    expect(
      await findingsFor({ ...agent({ transfer: optional.replace('.email', '.status') }), databases: { sqlite: {} } }),
    ).toEqual(['fact-lost save(email)']);
  });
  test('a column that the schema lacks, unless it is like one that is there', async () => {
    const writing = (column: string) => agent({ save: `try { ${SAVE.replace('email =', `${column} =`)} } catch {}` });
    expect(await findingsFor(writing('reply_to'))).toEqual(['fact-unknown save(email)']);
    expect(await findingsFor(writing('email_address'))).toEqual([
      'fact-lost save(email)',
      'key-never-written chats.email',
    ]);
  });
  test('a tool that throws for want of a row is told which to add', async () => {
    expect(await messageOf(agent({ databases: { sqlite: {} } }))).toContain(
      "add to databases.sqlite: rows: { chats: [{ id: 'CA1' }] }",
    );
  });
});

test('with no schema the tables follow the code, which is a guess until the contract lists them', async () => {
  const guessed = async (rows: object) =>
    (
      await checkAgent(agent({ schema: '', databases: { sqlite: { rows: { chats: [{ id: 'CA1' }], ...rows } } } }))
    ).findings
      .filter(({ rule }) => rule !== 'action-repeated')
      .map(({ rule, message }) => [rule, message.split('\n')[1]]);
  expect(await guessed({})).toEqual([
    ['run-guessed', 'tables   tickets: no schema made them, so they follow what the code writes'],
  ]);
  expect(await guessed({ tickets: [] })).toEqual([]);
});

test('a database file can be the schema, and is not written to', async () => {
  const { oo1, capi } = await load();
  const real = new oo1.DB(':memory:').exec(SCHEMA);
  const bytes = Buffer.from(capi.sqlite3_js_db_export(real));
  const databases = { sqlite: { schema: '../chats.db', rows: { chats: [{ id: 'CA1' }] } } };
  const app = project(agentFiles(agent({ schema: '', databases, files: { 'chats.db': bytes } })));
  expect(listed(await check({ cwd: app.dir, update: true }))).toEqual([]);
  expect(readFileSync(join(app.dir, 'chats.db')).equals(bytes)).toBe(true);
});

test.each([
  [{ rows: { chat: [{ id: 'CA1' }] } }, 'databases.sqlite.rows: there is no table chat. Did you mean "chats"?'],
  [
    { rows: { chats: [{ id: 'CA1', emial: 'x' }] } },
    'databases.sqlite.rows: chats has no column emial. Did you mean "email"?',
  ],
  [
    { rows: { shops: [{ plan: 'gold' }] } },
    'databases.sqlite.rows: shops does not take a row: CHECK constraint failed',
  ],
  [{ schema: '../none.sql' }, 'databases.sqlite.schema: ../none.sql does not exist.'],
  [{ schema: '../broken.sql' }, 'databases.sqlite: broken.sql makes no table: near "tabel": syntax error'],
  [{ schema: '../text.db' }, 'databases.sqlite: text.db is not a SQLite database.'],
])('%j cannot be checked', async (sqlite, cause) => {
  const { status, errors } = await checkAgent(
    agent({ databases: { sqlite }, files: { 'broken.sql': 'create tabel a (b);', 'text.db': 'text' } }),
  );
  expect([status, errors.map(({ message }) => message)]).toEqual([
    'incomplete',
    [expect.stringContaining(`specs/desk.contract.ts: ${cause}`)],
  ]);
});

test('a schema with a byte order mark and CRLF gives the same rows', async () => {
  expect(await fixtureOf(agent({ schema: `\uFEFF${SCHEMA.replaceAll('\n', ' -- note\r\n')}` }))).toEqual(
    await fixtureOf(agent()),
  );
});

test('a lookup that finds no row is not blamed for a fact that the model gives again', async () => {
  const email = 'ada@mail.example';
  const repeated = (fact: string) =>
    agent({
      save: `db.prepare('select * from tickets where chat_id = ?').get('CA1');`,
      transfer: `run('insert into tickets (chat_id, note) values (?, ?)', 'CA1', 'From ' + args.from);`,
      journeys: {
        call: [
          { tool: 'save', args: { email } },
          { tool: 'transfer', args: { from: email } },
        ],
      },
      questions: { email: { ask: 'What is your email?', fact } },
      internal: {},
    });
  const report = await checkAgent(repeated('save(email)'));
  expect(listed(report)).toEqual(['fact-lost save(email)']);
  expect(report.findings[0].message).toContain('note has it only because the model gave it again, as transfer(from)');
  expect(report.findings[0].message).not.toContain('it went');
});

test('an id that is altered in a replay is given the row that its foreign key needs', async () => {
  const keyed = (id: string) =>
    agent({
      transfer: `db.pragma('foreign_keys = on'); run('update chats set status = ? where id = ?', 'open', 'CA1');
        run('insert into tickets (chat_id, email) values (?, ?)', ${id}, chat().email);`,
      start: { chatId: 'CA1' },
      questions: { chat: { ask: 'Which chat?', fact: 'chatId' } },
      rules: { 'fact-typed': 'off' },
    });
  expect(await findingsFor(keyed('state.chatId'))).toEqual([]);
  expect(await findingsFor(keyed("'CA1'"))).toEqual(['fact-lost chatId']);
});
