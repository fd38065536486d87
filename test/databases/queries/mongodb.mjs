import { MongoClient, ObjectId } from 'mongodb';
import { answersTo } from './answers.mjs';

export default async function (url) {
  const client = await new MongoClient(url).connect();
  const [guests, tickets] = ['guests', 'tickets'].map((name) => client.db().collection(name));
  const id = new ObjectId('a'.repeat(24));
  const shown = (filter, options) => guests.find(filter, { projection: { _id: 0 }, ...options }).toArray();
  const counts = ({ matchedCount, modifiedCount, upsertedCount }) => [matchedCount, modifiedCount, upsertedCount];
  const inTransaction = (action) => client.withSession((session) => session.withTransaction(() => action({ session })));
  const answers = await answersTo({
    index: () => guests.createIndex({ name: 1 }, { unique: true }),
    insert: () => guests.insertOne({ _id: id, name: 'Ada', seen: new Date(5), rooms: [{ n: 1 }, { n: 2 }] }),
    many: async () =>
      (
        await guests.insertMany([
          { name: 'Bo', age: 30 },
          { name: 'Cy', age: 20 },
        ])
      ).insertedCount,
    duplicate: () => guests.insertOne({ name: 'Ada' }),
    byId: () => guests.findOne({ _id: id }),
    byIdText: () => guests.findOne({ _id: String(id) }),
    sorted: () => shown({ age: { $gte: 20 } }, { sort: { age: 1 }, skip: 1, limit: 1 }),
    pattern: () => shown({ $or: [{ name: /^b/i }, { seen: { $gt: new Date(9) } }] }),
    missing: () => guests.countDocuments({ age: null }),
    nested: async () =>
      counts(
        await guests.updateOne(
          { _id: id },
          { $set: { 'facts.email': 'a@mail.example' }, $inc: { visits: 2 }, $push: { notes: 'x' } },
        ),
      ),
    unchanged: async () => counts(await guests.updateMany({}, { $set: { 'facts.email': 'a@mail.example' } })),
    positional: async () => counts(await guests.updateOne({ 'rooms.n': 2 }, { $set: { 'rooms.$.view': true } })),
    unset: () =>
      guests.findOneAndUpdate(
        { _id: id },
        { $unset: { seen: '' }, $addToSet: { notes: 'x' } },
        { returnDocument: 'after' },
      ),
    upsert: async () =>
      counts(
        await guests.updateOne({ name: 'Di' }, { $set: { age: 5 }, $setOnInsert: { isNew: true } }, { upsert: true }),
      ),
    upsertAgain: async () =>
      counts(await guests.updateOne({ name: 'Di' }, { $setOnInsert: { isNew: false } }, { upsert: true })),
    before: () => guests.findOneAndUpdate({ name: 'Di' }, { $set: { age: 6 } }, { projection: { _id: 0 } }),
    replace: async () => (await guests.replaceOne({ name: 'Bo' }, { name: 'Bo' }), shown({ name: 'Bo' })),
    noMatch: () => guests.findOneAndUpdate({ name: 'Eve' }, { $set: { age: 1 } }),
    ticket: async () => (await tickets.insertOne({ guest: id, level: 1 })).acknowledged,
    joined: () =>
      tickets
        .aggregate([
          { $lookup: { from: 'guests', localField: 'guest', foreignField: '_id', as: 'g' } },
          { $unwind: '$g' },
          { $group: { _id: '$g.name', n: { $sum: '$level' } } },
        ])
        .toArray(),
    distinct: async () => (await guests.distinct('name')).sort(),
    committed: () => inTransaction(async (options) => (await tickets.insertOne({ level: 2 }, options)).acknowledged),
    aborted: () =>
      inTransaction(
        async (options) => (await tickets.deleteMany({}, options), guests.insertOne({ name: 'Ada' }, options)),
      ),
    left: () => tickets.estimatedDocumentCount(),
    remove: async () => (await guests.deleteMany({ age: { $exists: true } })).deletedCount,
  });
  await client.close();
  return answers;
}
