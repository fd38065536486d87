import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const agent = (key) => ({
  'src/db.ts': `import { createPool } from 'mysql2/promise';\nexport const db = createPool({});`,
  'src/inbox.ts': `import { db } from './db.js';\nexport const GET = () => db.query('SELECT * FROM tickets');`,
  'src/tools.ts': `import { db } from './db.js';
export const pick = { name: 'pick_order', execute: ({ order }, { state }) => void (state.order_id = order) };
export const transfer = {
  name: 'transfer_to_human',
  async execute(_, { state }) {
    const id = (await db.execute('insert into tickets (ref) values (?)', [state.${key} ?? null]))[0].insertId;
    await db.query("INSERT INTO audit (what) VALUES ('transfer')");
    return { id };
  },
};`,
});

test('a ticket that is inserted in a database with no engine is the package, on a stand-in', async () => {
  const app = project(agent('orderId'));
  const drafted = await init({ cwd: app.dir });
  expect(drafted.errors).toEqual([]);
  expect(drafted.init.verdict.sent.map(({ to }) => to)).toEqual(['mysql2/promise#insert(tickets)']);

  const options = { cwd: app.dir, update: true, runs: 10 };
  expect(listed(await check(options))).toEqual(['fact-lost order_id', 'key-never-written orderId']);
  app.write(agent('order_id'));
  const mended = await check(options);
  expect([mended.errors, listed(mended)]).toEqual([[], []]);
});
