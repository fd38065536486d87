import { createClient } from '@libsql/client';
import { answersTo } from './answers.mjs';
import { SCHEMA } from './sqlite.mjs';

export default async function () {
  const db = createClient({ url: 'file:agent.db' });
  const run = async (sql, args = []) => {
    const { rows, rowsAffected, lastInsertRowid, columnTypes } = await db.execute({ sql, args });
    return { rows, rowsAffected, lastInsertRowid, columnTypes };
  };
  await db.executeMultiple(SCHEMA);
  return answersTo(
    {
      insert: () => run('insert into guests (name, code, age) values (?, ?, ?)', ['Zoë', 7, true]),
      named: () => run('select * from guests where name = :name', { name: 'Zoë' }),
      date: () => run('select ? as at', [new Date(5)]),
      nothing: () => run('select ?', [undefined]),
      duplicate: () => run(`insert into guests (name) values ('Zoë')`),
      batch: () =>
        db.batch(['insert into tickets (guest_id) values (1)', 'insert into tickets (guest_id) values (9)'], 'write'),
      async transaction() {
        const transaction = await db.transaction('write');
        await transaction.execute('insert into tickets (guest_id) values (1)');
        await transaction.commit();
        return run('select count(*) as n from tickets');
      },
    },
    (error) => /UNIQUE|FOREIGN KEY/.exec(error.message)?.[0] ?? error.name,
  );
}
