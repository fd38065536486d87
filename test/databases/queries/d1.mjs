import { answersTo } from './answers.mjs';

export default async function (env) {
  const insert = (...values) =>
    env.DB.prepare('insert into guests (name, code, age) values (?1, ?2, ?3)').bind(...values);
  const every = () => env.DB.prepare('select * from guests');
  const written = ({ success, meta }) => [success, meta.changes, meta.last_row_id];
  await env.DB.exec('create table guests (id integer primary key, name text not null unique, code text, age integer)');
  return answersTo(
    {
      insert: async () => written(await insert('Zoë', 7, true).run()),
      all: async () => (await every().all()).results,
      first: () =>
        Promise.all([
          every().first(),
          every().first('code'),
          env.DB.prepare('select * from guests where id = 9').first(),
        ]),
      raw: () => every().raw({ columnNames: true }),
      nothing: async () => written(await insert('Bo', undefined, 1).run()),
      date: async () => written(await insert('Bo', new Date(0), 1).run()),
      tooFew: async () => written(await insert('Bo').run()),
      batch: () => env.DB.batch([insert('Cy', null, 1), insert('Zoë', null, 1)]),
      afterBatch: async () => (await env.DB.batch([every()]))[0].results.length,
    },
    (error) => /UNIQUE/.exec(error.message)?.[0] ?? 'refused',
  );
}
