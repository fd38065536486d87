import { describe, expect, test } from 'vitest';
import { formatScan } from '../../harness/report/scan-table.js';
import type { Tables } from '../../harness/model/scan.js';
import { columnName } from '../../harness/notation/columns.js';
import { scanBody, scanProject } from './project.js';

/** The writes and the reads, each sorted and on one line. A fixed write ends in `!`. */
function listed({ writes, reads }: Tables = { writes: [], reads: [] }) {
  return [writes, reads].map((sites) =>
    [...new Set(sites.map((site) => columnName(site) + (site.isFixed ? '!' : '')))].sort().join(' '),
  );
}

function lists(helpers: string, cases: Record<string, [body: string, writes: string, reads: string]>) {
  test.each(Object.entries(cases))('%s', (_, [body, writes, reads]) => {
    expect(listed(scanBody(body, helpers).tools[0]!.tables)).toEqual([writes, reads]);
  });
}

describe('SQL', () => {
  lists(
    `import pg from 'pg'; import sql from 'postgres'; import Database from 'better-sqlite3';
     const pool = new pg.Pool(), db = new Database();
     const add = db.prepare('INSERT INTO trips (port, open) VALUES (@port, @open)');
     const one = async (text, values) => (await pool.query(text, values)).rows[0];`,
    {
      'an insert, with its constants and times': [
        `await pool.query("INSERT INTO trips (port, kind, made, stage) VALUES ($1, 'ferry', $2, $3)", [input.port, new Date().toISOString(), 1]);`,
        'trips.kind! trips.made! trips.port trips.stage!',
        '',
      ],
      'a statement that is prepared elsewhere': [
        'add.run({ port: input.port, open: true });',
        'trips.open! trips.port',
        '',
      ],
      'a statement that is prepared and bound': [
        `await run.env.DB.prepare('UPDATE trips SET port = ?, open = ? WHERE ref = ?').bind(input.port, 1, input.ref).run();`,
        'trips.open! trips.port',
        'trips.ref',
      ],
      'a tagged template': [
        'const [row] = await sql`select * from trips where ref = ${input.ref}`; await sql`update trips set seat = ${row.berth}`;',
        'trips.seat',
        'trips.* trips.berth trips.ref',
      ],
      'a batch of objects': [
        `await db.batch([{ sql: 'INSERT INTO trips (port, open) VALUES (?, ?)', args: [input.port, true] }]);`,
        'trips.open! trips.port',
        '',
      ],
      'a computed part': [
        "await pool.query(`UPDATE trips SET ${input.sets.join(', ')} WHERE ref = '${input.ref}'`);",
        'trips.*',
        'trips.ref',
      ],
      'a row from a helper': [`const { port } = await one('SELECT * FROM trips');`, '', 'trips.* trips.port'],
      'rows in a loop, a callback and a spread': [
        `const { rows, rowCount } = await pool.query('SELECT * FROM trips');
         for (const row of rows) row.port; rows.map((row) => row.seat); ({ ...rows[0], own: 1 }).deck; rows.length;`,
        '',
        'trips.* trips.deck trips.port trips.seat',
      ],
      'an alias in a row': [`(await one('SELECT port AS harbour FROM trips')).harbour;`, '', 'trips.port'],
      'a sentence and a log': [
        `say('Select a port from the list'); say('select one from our ports'); console.log('SELECT port FROM trips');`,
        '',
        '',
      ],
    },
  );
});

describe('Supabase', () => {
  lists(`import { createClient } from '@supabase/supabase-js'; const client = createClient();`, {
    'an insert and an update': [
      `await client.from('trips').insert([{ port: input.port, open: true }]);
       const changes = {}; if (input.seat) changes.seat = input.seat;
       await client.from('trips').update(changes).eq('ref', input.ref);`,
      'trips.open! trips.port trips.seat',
      'trips.ref',
    ],
    'a spread of the arguments': [
      `await client.from('trips').upsert({ ...input, open: true });`,
      'trips.* trips.open!',
      '',
    ],
    'a list of columns': [
      `await client.from('trips').select('port, berth:seat, ship:ships(name)');`,
      '',
      'trips.port trips.seat',
    ],
    'a whole row': [
      `const { data, error } = await client.from('trips').select('*, ships(name)').single(); data?.port; data.ships.name;`,
      '',
      'trips.* trips.port',
    ],
    'a client in the context': [`await trip.supabase.from('trips').insert({ port: input.port });`, 'trips.port', ''],
    'a bucket and a buffer': [
      `client.storage.from('files').update('a.txt', input.text); Buffer.from('abc').set(input.bytes);`,
      '',
      '',
    ],
  });
});

describe('Prisma', () => {
  lists(`import { PrismaClient } from '@prisma/client'; const prisma = new PrismaClient();`, {
    'an upsert': [
      `await prisma.trip.upsert({ where: { ref: input.ref }, create: { port: input.port }, update: { calls: { increment: 1 } } });`,
      'trip.calls! trip.port',
      'trip.ref',
    ],
    'a nested write': [`await prisma.trip.create({ data: { legs: { create: { port: input.port } } } });`, '*.port', ''],
    'a selection': [
      `await prisma.trip.findMany({ select: { port: true, ship: { select: { name: true } } }, where: { OR: [{ ref: 'a' }] } });`,
      '',
      'trip.port trip.ref',
    ],
    'a whole row': [
      `const row = await prisma.trip.findFirst({ include: { legs: true } }); row.port; row.legs;`,
      '',
      'trip.* trip.port',
    ],
    "another service's create": [`await stripe.customers.create({ data: { port: input.port } });`, '', ''],
  });
});

describe('Drizzle', () => {
  lists(
    `import { pgTable, text, eq, drizzle } from 'drizzle-orm'; const db = drizzle();
     const ferryTrips = pgTable('ferry_trips', { ref: text('ref'), port: text('port'), seat: text('seat') });`,
    {
      'an upsert and an update': [
        `await db.insert(ferryTrips).values({ ref: input.ref }).onConflictDoUpdate({ set: { seat: input.seat } });
         await db.update(ferryTrips).set({ port: input.port }).where(eq(ferryTrips.ref, input.ref));`,
        'ferry_trips.port ferry_trips.ref ferry_trips.seat',
        'ferry_trips.ref',
      ],
      'a selection': [
        `const [row] = await db.select({ harbour: ferryTrips.port }).from(ferryTrips); row.harbour;`,
        '',
        'ferry_trips.port',
      ],
      'a whole row': [
        `const [row] = await db.select().from(ferryTrips).limit(1); row.port;`,
        '',
        'ferry_trips.* ferry_trips.port',
      ],
      'a join': [
        `const [row] = await db.select().from(ferryTrips).leftJoin(ships, on); row.ships;`,
        '',
        'ferry_trips.*',
      ],
      'a relational query': [`(await db.query.ferryTrips.findFirst()).seat;`, '', 'ferry_trips.* ferry_trips.seat'],
    },
  );
});

describe('MongoDB', () => {
  lists(`import mongoose from 'mongoose'; const Trip = mongoose.models.Trip || mongoose.model('Trip', schema);`, {
    'a new document': [
      `const made = new Trip({ port: input.port }); made.seat = input.seat; await made.save();`,
      'Trip.port Trip.seat',
      '',
    ],
    operators: [
      `await Trip.updateOne({ ref: input.ref }, { $set: { 'car.plate': input.plate }, $inc: { calls: 1 } });`,
      'Trip.calls! Trip.car',
      'Trip.ref',
    ],
    'a document by its id': [`(await Trip.findById('a1').lean()).port;`, '', 'Trip.* Trip.port'],
    'the driver': [
      `const trips = mongo.db().collection('trips'); await trips.insertOne({ port: input.port });
       (await trips.find({ ref: input.ref }).toArray())[0].seat;`,
      'trips.port',
      'trips.* trips.ref trips.seat',
    ],
  });
});

describe('Redis', () => {
  lists("import Redis from 'ioredis'; const redis = new Redis(); const keyOf = (id) => `trip:${id}`;", {
    'fields and an object': [
      `await redis.hset(keyOf(input.ref), 'port', input.port, 'open', 1); await redis.hSet(keyOf(input.ref), { seat: input.seat });`,
      'trip:*.open! trip:*.port trip:*.seat',
      '',
    ],
    'one field and all': [
      `await redis.hget(keyOf(input.ref), 'port'); const { seat } = await redis.hgetall(keyOf(input.ref));`,
      '',
      'trip:*.* trip:*.port trip:*.seat',
    ],
  });
});

describe('a project with a repository class', () => {
  const found = scanProject({
    'store.ts': `import { createClient } from '@supabase/supabase-js';
      export class Records {
        constructor(private table: string, private client = createClient()) {}
        add(row) { return this.client.from(this.table).insert(row); }
        async latest() { return (await this.client.from(this.table).select().single()).data; }
      }
      export const trips = new Records('trips');`,
    'admin.ts': `import { trips } from './store.js';
      app.post('/trips', (request) => trips.add({ port: request.body.port, fare: request.body.fare }));`,
    'agent.ts': `import { tool } from '@openai/agents'; import { trips } from './store.js';
      export const pick = tool({ name: 'pick', execute: ({ port }) => trips.add({ port }) });
      export const tell = tool({ name: 'tell', execute: async () => (await trips.latest()).port });
      export const greet = tool({ name: 'greet', execute: () => 'Hello' });`,
  });

  test('each caller is credited with its own columns, apart from the session', () => {
    expect(
      found.tools.map(({ name, writes, reads, tables }) => [name, writes, reads, tables && listed(tables)]),
    ).toEqual([
      ['pick', [], [], ['trips.port', '']],
      ['tell', [], [], ['', 'trips.* trips.port']],
      ['greet', [], [], undefined],
    ]);
    expect(listed(found.outsideTables)).toEqual(['trips.fare trips.port', '']);
  });

  test('the table shows the columns that tools touch', () => {
    const outside = { ...found.outside, tables: found.outsideTables };
    expect(formatScan({ ...found, outside }).join('\n')).toMatchInlineSnapshot(`
      "trips.*
        read by     tell  store.ts:5
      trips.port
        written by  pick                agent.ts:2
        written by  (outside any tool)  admin.ts:2
        read by     tell                agent.ts:3
      3 tools, 0 keys, 2 columns, 0 unresolved."
    `);
  });
});

test('a general function is followed for each of many callers outside tools', () => {
  const columns = Array.from({ length: 300 }, (_, at) => `c${at}`);
  const { outsideTables } = scanProject(`
    function change(row) { ${'check(row, a, b, c);'.repeat(10)} return db.from('trips').update(row); }
    ${columns.map((column) => `app.post('/', (request) => change({ ${column}: request.body }));`).join('\n')}`);
  expect(outsideTables!.writes.map(({ column }) => column)).toEqual(columns);
});
