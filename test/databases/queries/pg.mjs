import pg from 'pg';
import { answersTo } from './answers.mjs';

export default async function (connectionString) {
  const pool = new pg.Pool({ connectionString });
  const rows = async (...query) => (await pool.query(...query)).rows;
  const inTransaction = async (...statements) => {
    const client = await pool.connect();
    const results = [];
    for (const statement of ['begin', ...statements])
      results.push(
        await client.query(statement).then(
          ({ command }) => command,
          ({ code }) => code,
        ),
      );
    client.release();
    return results;
  };
  const answers = await answersTo({
    types: () =>
      rows(
        'insert into guests (name, balance, tags, facts, arrives, seen) values ($1, $2, $3, $4, $5, $6) returning *',
        ["Zoë O'Neil", 12.5, ['a', 'b c'], { room: { floor: 2 } }, '2027-03-09', new Date('2027-03-09T10:11:12.345Z')],
      ),
    upsert: () =>
      rows(
        `insert into guests (name) values ($1) on conflict (name) do update set visits = guests.visits + 1 returning visits`,
        ["Zoë O'Neil"],
      ),
    merge: () =>
      rows(`update guests set facts = facts || $1 returning facts, facts #>> '{room,floor}' as floor`, [{ pet: null }]),
    noRow: async () => (await pool.query('update guests set visits = 0 where id = 99')).rowCount,
    duplicate: () => rows('insert into guests (name) values ($1)', ["Zoë O'Neil"]),
    orphan: () => rows('insert into tickets (guest_id) values (99)'),
    badMember: () => rows('insert into tickets (guest_id, level) values (1, $1)', ['urgent']),
    noColumn: () => rows('select surname from guests'),
    tooFew: () => rows('select $1::int, $2::int', [1]),
    committed: () => inTransaction('insert into tickets (guest_id) values (1)', 'commit'),
    aborted: () => inTransaction('insert into tickets (guest_id) values (1)', 'select 1 / 0', 'select 1', 'commit'),
    savepoint: () => inTransaction('savepoint a', 'delete from tickets', 'rollback to a', 'commit'),
    join: () =>
      rows(
        'select g.name, count(t.id), json_agg(t.level) as levels from guests g left join tickets t on t.guest_id = g.id group by 1',
      ),
    named: () =>
      Promise.all([1, 2, 3].map((n) => rows({ name: 'double', text: 'select $1::int * 2 as n', values: [n] }))),
    several: async () => (await pool.query('select 1 as a; select 2 as b')).map((result) => result.rows),
    bytes: () => rows('select $1::bytea as b', [Buffer.from([0, 255])]),
    cascade: async () => (await rows('delete from guests'), rows('select * from tickets')),
  });
  await pool.end();
  return answers;
}
