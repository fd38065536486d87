import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const drivers = {
  pg: [
    `import pg from 'pg';\nexport const db = new pg.Pool();`,
    (values) => `(await db.query('INSERT INTO public."tickets" (ref) VALUES ($1) RETURNING id', ${values})).rows[0].id`,
  ],
  'mysql2/promise': [
    `import { createPool } from 'mysql2/promise';\nexport const db = createPool({});`,
    (values) => `(await db.execute('insert into \`tickets\` (ref) values (?)', ${values}))[0].insertId`,
  ],
};

const agent = (driver, key) => ({
  'src/db.ts': drivers[driver][0],
  'src/inbox.ts': `import { db } from './db.js';\nexport const GET = () => db.query('SELECT * FROM tickets');`,
  'src/tools.ts': `import { db } from './db.js';
export const pick = { name: 'pick_order', execute: ({ order }, { state }) => void (state.order_id = order) };
export const transfer = {
  name: 'transfer_to_human',
  async execute(_, { state }) {
    const id = ${drivers[driver][1](`[state.${key} ?? null]`)};
    await db.query("INSERT INTO audit (what) VALUES ('transfer')");
    return { id };
  },
};`,
});

test.each(Object.keys(drivers))('a ticket that is inserted with %s is the package', async (driver) => {
  const app = project(agent(driver, 'orderId'));
  const drafted = await init({ cwd: app.dir });
  expect(drafted.errors).toEqual([]);
  expect(drafted.init.verdict.sent.map(({ to }) => to)).toEqual([`${driver}#insert(tickets)`]);

  const options = { cwd: app.dir, update: true, runs: 10 };
  expect(listed(await check(options))).toEqual(['fact-lost order_id', 'key-never-written orderId']);
  app.write(agent(driver, 'order_id'));
  const mended = await check(options);
  expect([mended.errors, listed(mended)]).toEqual([[], []]);
});
