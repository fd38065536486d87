import { eq, relations, sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import { integer, jsonb, pgTable, serial, text, timestamp } from 'drizzle-orm/pg-core';
import { answersTo } from './answers.mjs';

const guests = pgTable('guests', {
  id: serial(),
  name: text(),
  facts: jsonb(),
  seen: timestamp({ withTimezone: true }),
});
const tickets = pgTable('tickets', { id: serial(), guestId: integer('guest_id') });
const ofTickets = relations(tickets, ({ one }) => ({
  guest: one(guests, { fields: [tickets.guestId], references: [guests.id] }),
}));

export default async function (url) {
  const db = drizzle(url, { schema: { guests, tickets, ofTickets } });
  const answers = await answersTo(
    {
      insert: () =>
        db
          .insert(guests)
          .values({ name: 'Ada', facts: { a: 1 }, seen: new Date(5) })
          .returning(),
      upsert: () =>
        db
          .insert(guests)
          .values({ name: 'Ada' })
          .onConflictDoUpdate({ target: guests.name, set: { facts: sql`guests.facts || '{"b": 2}'` } })
          .returning({ facts: guests.facts }),
      orphan: () => db.insert(tickets).values({ guestId: 9 }),
      transaction: () =>
        db.transaction((tx) => tx.insert(tickets).values({ guestId: 1 }).returning({ guest: tickets.guestId })),
      related: () => db.query.tickets.findFirst({ columns: {}, with: { guest: true }, where: eq(tickets.guestId, 1) }),
    },
    (error) => error.cause.code,
  );
  await db.$client.end();
  return answers;
}
