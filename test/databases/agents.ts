// One small agent for each client. `save_email` keeps what the customer said, and the transfer copies it into a ticket.
// The broken twin reads `email`, a column that nothing fills, where the sound one reads `contact`.

interface Client {
  database: string;
  /** Comes before the tools. */
  head: string;
  save: string;
  /** Gives the row of the conversation. */
  load: string;
  /** Files a ticket with `found`. */
  file: string;
  files?: Record<string, string>;
}

const POSTGRES = `
create table chats (id uuid primary key default gen_random_uuid(), channel text not null, contact text, email text);
create table tickets (id serial primary key, chat_id uuid not null references chats, email text, created_at timestamptz default now());`;
const SQLITE = `
create table chats (id text primary key, channel text not null, contact text, email text);
create table tickets (id integer primary key, chat_id text not null references chats, email text, token text default (hex(randomblob(4))), created_at text default current_timestamp);`;
const prisma = (provider: string, generator = 'provider = "prisma-client-js"') => `
generator client {\n  ${generator}\n}
datasource db {\n  provider = "${provider}"\n  url = env("DATABASE_URL")\n}
model Chat {\n  id String @id @default(cuid())\n  channel String\n  contact String?\n  email String?\n  tickets Ticket[]\n}
model Ticket {
  id String @id @default(cuid())\n  token String @default(uuid())\n  email String?\n  createdAt DateTime @default(now())
  chatId String\n  chat Chat @relation(fields: [chatId], references: [id])\n  @@map("tickets")\n}`;

const statements = (run: string, get: string) => ({
  database: 'sqlite',
  save: `await db.prepare('update chats set contact = ? where id = ?').${run.replace('@', 'email, chatId')}`,
  load: `await db.prepare('select * from chats where id = ?').${get.replace('@', 'chatId')}`,
  file: `await db.prepare('insert into tickets (chat_id, email) values (?, ?)').${run.replace('@', 'chatId, found')}`,
  files: { 'schema.sql': SQLITE },
});
const prismaCalls = {
  save: 'await db.chat.update({ where: { id: chatId }, data: { contact: email } })',
  load: 'await db.chat.findUnique({ where: { id: chatId } })',
  file: 'await db.$transaction((tx) => tx.ticket.create({ data: { chatId, email: found } }))',
};
const drizzleCalls = {
  save: 'await db.update(chats).set({ contact: email }).where(eq(chats.id, chatId))',
  load: '(await db.select().from(chats).where(eq(chats.id, chatId)))[0]',
  file: 'await db.insert(tickets).values({ chatId, email: found })',
};
const drizzleSchema = (table: string, core: string) => `import { integer, ${table}, text } from 'drizzle-orm/${core}';
export const chats = ${table}('chats', { id: text().primaryKey(), channel: text().notNull(), contact: text(), email: text() });
export const tickets = ${table}('tickets', { chatId: text().references(() => chats.id), email: text() });`;
const DRIZZLE = `import { eq } from 'drizzle-orm';\nimport { chats, tickets } from './schema.js';\n`;
const supabase = {
  database: 'postgres',
  head: `import { createClient } from '@supabase/supabase-js';\nconst db = createClient(process.env.SUPABASE_URL, process.env.SUPABASE_KEY);`,
  save: `await db.from('chats').update({ contact: email }).eq('id', chatId).throwOnError()`,
  load: `(await db.from('chats').select().eq('id', chatId).single().throwOnError()).data`,
  file: `await db.from('tickets').insert({ chat_id: chatId, email: found ?? null }).throwOnError()`,
};

export const CLIENTS: Record<string, Client> = {
  pg: {
    database: 'postgres',
    head: `import pg from 'pg';\nconst db = new pg.Pool({ connectionString: process.env.DATABASE_URL, ssl: { rejectUnauthorized: false } });`,
    save: `await db.query('update chats set contact = $1 where id = $2', [email, chatId])`,
    load: `(await db.query('select * from chats where id = $1', [chatId])).rows[0]`,
    file: `await db.query('insert into tickets (chat_id, email) values ($1, $2)', [chatId, found])`,
    files: { 'src/migrate.ts': `export const migrate = (db) => db.query(\`${POSTGRES}\`);` },
  },
  'postgres.js': {
    database: 'postgres',
    head: `import postgres from 'postgres';\nconst sql = postgres(process.env.DATABASE_URL);`,
    save: 'await sql`update chats set contact = ${email} where id = ${chatId}`',
    load: '(await sql`select * from chats where id = ${chatId}`)[0]',
    file: 'await sql`insert into tickets (chat_id, email) values (${chatId}, ${found})`',
    files: { 'migrations/1.up.sql': POSTGRES, 'migrations/1.down.sql': 'drop table tickets; drop table chats;' },
  },
  'Drizzle on Postgres': {
    database: 'postgres',
    head: `${DRIZZLE}import { drizzle } from 'drizzle-orm/node-postgres';\nconst db = drizzle(process.env.DATABASE_URL, { casing: 'snake_case' });`,
    ...drizzleCalls,
    files: {
      'src/schema.ts': drizzleSchema('pgTable', 'pg-core'),
      'package.json': '{ "type": "module", "dependencies": { "pg": "8" } }',
    },
  },
  'Prisma on Postgres': {
    database: 'postgres',
    head: `import { PrismaClient } from './generated/prisma/client.js';\nconst db = new PrismaClient();`,
    ...prismaCalls,
    files: {
      'prisma/schema.prisma': prisma('postgresql', 'provider = "prisma-client"\n  output = "../src/generated/prisma"'),
    },
  },
  Supabase: {
    ...supabase,
    files: { 'supabase/migrations/1.sql': `${POSTGRES}\nalter table chats enable row level security;` },
  },
  'Supabase with no schema': supabase,
  'better-sqlite3': {
    head: `import Database from 'better-sqlite3';\nconst db = new Database('data/chats.db');`,
    ...statements('run(@)', 'get(@)'),
  },
  'node:sqlite': {
    head: `import { DatabaseSync } from 'node:sqlite';\nconst db = new DatabaseSync('chats.db');`,
    ...statements('run(@)', 'get(@)'),
  },
  'bun:sqlite': {
    head: `import { Database } from 'bun:sqlite';\nconst db = new Database('chats.db');`,
    ...statements('run(@)', 'get(@)'),
  },
  D1: {
    head: `import { env } from 'cloudflare:workers';\nconst db = env.CHATS;`,
    ...statements('bind(@).run()', 'bind(@).first()'),
    files: { 'migrations/1.sql': SQLITE, 'wrangler.toml': '[[d1_databases]]\nbinding = "CHATS"\n' },
  },
  'Drizzle on libsql': {
    database: 'sqlite',
    head: `${DRIZZLE}import { createClient } from '@libsql/client';\nimport { drizzle } from 'drizzle-orm/libsql';
      const db = drizzle(createClient({ url: 'libsql://chats.turso.example', authToken: process.env.TURSO_TOKEN }));`,
    ...drizzleCalls,
    files: { 'src/schema.ts': drizzleSchema('sqliteTable', 'sqlite-core') },
  },
  'Prisma on SQLite': {
    database: 'sqlite',
    head: `import { PrismaClient } from '@prisma/client';\nconst db = new PrismaClient();`,
    ...prismaCalls,
    files: { 'prisma/schema.prisma': prisma('sqlite') },
  },
  Mongoose: {
    database: 'mongodb',
    head: `import { model, Schema } from 'mongoose';
      const Chat = model('Chat', new Schema({ channel: { type: String, required: true }, contact: String, email: String }));
      const Ticket = model('Ticket', new Schema({ chat: Schema.Types.ObjectId, email: String }, { timestamps: true }));`,
    save: `const chat = await Chat.findById(chatId); chat.contact = email; await chat.save()`,
    load: 'await Chat.findById(chatId)',
    file: 'await Ticket.create({ chat: chatId, email: found ?? null })',
  },
  MongoDB: {
    database: 'mongodb',
    head: `import { MongoClient } from 'mongodb';\nconst db = new MongoClient(process.env.MONGO_URI).db('support');`,
    save: `await db.collection('chats').updateOne({ chatId }, { $set: { contact: email } }, { upsert: true })`,
    load: `await db.collection('chats').findOne({ chatId })`,
    file: `await db.collection('tickets').insertOne({ chatId, email: found })`,
  },
  ioredis: {
    database: 'redis',
    head: `import Redis from 'ioredis';\nconst redis = new Redis(process.env.REDIS_URL);`,
    save: 'await redis.hset(`chat:${chatId}`, { contact: email })',
    load: 'await redis.hgetall(`chat:${chatId}`)',
    file: `await redis.rpush('tickets', JSON.stringify({ chatId, email: found ?? null }))`,
  },
  'node-redis': {
    database: 'redis',
    head: `import { createClient } from 'redis';\nexport const redis = createClient({ url: process.env.REDIS_URL });`,
    save: 'await redis.set(`chat:${chatId}`, JSON.stringify({ contact: email }))',
    load: 'JSON.parse(await redis.get(`chat:${chatId}`))',
    file: `await redis.xAdd('tickets', '*', { chatId, email: found ?? '' })`,
  },
};

/** With `hidesRefusal`, the transfer says that it worked whatever the database answers. */
export function agentOn(name: string, column: 'contact' | 'email', hidesRefusal = false) {
  const { head, save, load, file, files } = CLIENTS[name];
  return {
    'src/inbox.ts': `export const GET = (db) => db.query('select * from tickets');`,
    'src/tools.ts': `${head}
export const saveEmail = {
  name: 'save_email',
  parameters: { type: 'object', properties: { email: { type: 'string' } }, required: ['email'] },
  async execute({ email }, { chatId }) {
    ${save};
    return { ok: true };
  },
};
export const transfer = {
  name: 'transfer_to_human',
  parameters: { type: 'object', properties: {} },
  async execute(_, { chatId }) {
    const found = (${load})?.${column};
    try {
      ${file};
    } catch {
      return { ok: ${hidesRefusal} };
    }
    return { ok: true };
  },
};`,
    ...files,
  };
}
