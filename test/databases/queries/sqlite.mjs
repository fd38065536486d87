// The same questions for each SQLite client that answers at once.
import { answersTo } from './answers.mjs';

export const SCHEMA = `
create table guests (id integer primary key, name text not null unique, code text, age integer, photo blob);
create table tickets (id integer primary key, guest_id integer references guests (id));
create trigger tidy after insert on tickets begin update guests set age = case when age > 0 then age else 1 end; end;`;

export function ask(db) {
  const insert = (...values) => db.prepare('insert into guests (name, code, age) values (?, ?, ?)').run(...values);
  const all = (sql, ...values) =>
    db
      .prepare(sql)
      .all(...values)
      .map((row) => ({ ...row }));
  const written = ({ changes, lastInsertRowid }) => [changes, lastInsertRowid];
  db.exec(`pragma foreign_keys = on; ${SCHEMA}`);
  return answersTo(
    {
      numbers: () => [written(insert('Zoë', 7, 7)), all('select * from guests')],
      named: () => all('select $a as a, :b as b', { $a: 'x', ':b': 1.5, ...(db.pragma && { a: 'x', b: 1.5 }) }),
      duplicate: () => insert('Zoë', null, null),
      orphan: () => db.prepare('insert into tickets (guest_id) values (9)').run(),
      noColumn: () => all('select surname from guests'),
      noRow: () => [
        db.prepare('select * from guests where id = ?').get(9),
        db.prepare('update guests set age = 1 where id = 9').run().changes,
      ],
      returning: () =>
        all(`insert into guests (name) values ('Zoë') on conflict (name) do update set age = age + 1 returning age`),
      json: () => all(`select json_extract(json_patch(?, '{"b":2}'), '$.b') as b`, '{"a":1}'),
      bytes: () => Buffer.from(all('select ? as b, 1 as n', new Uint8Array([1, 255]))[0].b),
      rolledBack: () => (
        db.exec('begin; insert into tickets (guest_id) values (1); rollback'),
        all('select count(*) as n from tickets')
      ),
      transaction: () => db.transaction?.((name) => written(insert(name, null, null)))('Bo'),
      flag: () => written(insert('Cy', true, false)),
      date: () => written(insert('Di', new Date(0), 1)),
      nothing: () => written(insert('Eve', undefined, 1)),
    },
    (error) => /UNIQUE|FOREIGN KEY|no such column/.exec(error.message)?.[0] ?? 'refused',
  );
}
