import { expect, test } from 'vitest';
import { init } from '../../harness/commands/init/index.js';
import { withClients } from '../databases/support.js';
import { tool } from '../support/agent.js';

const TOP = `import { eq, sql } from 'drizzle-orm';
import { PgDialect, pgTable, text } from 'drizzle-orm/pg-core';
import { db, embed } from 'company-platform';
const tickets = pgTable('tickets', { id: text('id'), chatId: text('chat_id'), note: text('note') });\n`;
const SCHEMA = "parameters: { type: 'object', properties: { summary: { type: 'string' } }, required: ['summary'] }";

async function verdictOn(body: string) {
  const app = withClients({ 'agent/tools.ts': TOP + tool('transfer_to_human', `${body} return 'Sent';`, SCHEMA) });
  const report = await init({ cwd: app.dir });
  expect(report.errors).toEqual([]);
  return report.init!.verdict!;
}

test("a stand-in is sent the names of Drizzle's tables and columns, and the values in its conditions", async () => {
  const { sent } = await verdictOn(
    "await db.update(tickets).set({ note: args.summary }).where(eq(tickets.chatId, 'CA1')).returning({ id: tickets.id });",
  );
  expect(sent.map(({ payload }) => payload)).toEqual([
    ['tickets', { note: 'amber summary' }, [[''], 'chat_id', [' = '], 'CA1', ['']], { id: 'id' }],
  ]);
});

test('Drizzle takes a stand-in for a value', async () => {
  const { sent } = await verdictOn(
    `const { sql: text } = new PgDialect().sqlToQuery(sql\`near \${await embed(args.summary)}\`);
    await db.insert(tickets).values({ chatId: 'CA1', note: args.summary + ' ' + text });`,
  );
  expect(JSON.stringify(sent)).toContain('amber summary near $1');
});
