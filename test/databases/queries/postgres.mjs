import postgres from 'postgres';
import { answersTo } from './answers.mjs';

export default async function (url) {
  const sql = postgres(url);
  const answers = await answersTo({
    types: () =>
      sql`insert into guests ${sql({ name: 'Ada', balance: 3, facts: sql.json({ a: [1] }), seen: new Date(0) })} returning *`,
    list: () => sql`update guests set tags = ${['x', 'y']} where id in ${sql([1, 2])} returning tags`,
    duplicate: () => sql`insert into guests (name) values (${'Ada'})`,
    pipelined: () => Promise.all([1, 2, 3, 4].map((n) => sql`select ${n}::int as n`)),
    rolledBack: () =>
      sql.begin(async (tx) => {
        await tx`insert into tickets (guest_id) values (1)`;
        await tx`insert into tickets (guest_id) values (99)`;
      }),
    savepoint: () =>
      sql.begin(async (tx) => {
        await tx.savepoint((inner) => inner`insert into tickets (guest_id) values (99)`).catch(() => {});
        return tx`insert into tickets (guest_id, level) values (1, ${'high'}) returning guest_id, level`;
      }),
    twoAtOnce: () =>
      Promise.all(
        [1, 2].map(() => sql.begin((tx) => tx`update guests set visits = visits + 1`.then(({ count }) => count))),
      ),
    after: () => sql`select visits, (select count(*) from tickets) as tickets from guests`,
  });
  await sql.end();
  return answers;
}
