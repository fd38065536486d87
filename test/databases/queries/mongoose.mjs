import mongoose from 'mongoose';
import { answersTo } from './answers.mjs';

const { Schema } = mongoose;
const Guest = mongoose.model(
  'Guest',
  new Schema({ name: { type: String, required: true, unique: true }, notes: [String], facts: { email: String } }),
);
const Ticket = mongoose.model(
  'Ticket',
  new Schema({ guest: { type: Schema.Types.ObjectId, ref: 'Guest' }, level: { type: String, default: 'low' } }),
);

export default async function (url) {
  await mongoose.connect(url);
  await Guest.init();
  const _id = 'b'.repeat(24);
  const answers = await answersTo({
    create: () => Guest.create({ _id, name: 'Ada', unknown: 1 }),
    duplicate: () => Guest.create({ name: 'Ada' }),
    invalid: () => Guest.create({}),
    async save() {
      const guest = await Guest.findById(_id);
      guest.notes.push('late');
      guest.facts.email = 'a@mail.example';
      await guest.save();
      return Guest.findOne().lean();
    },
    upsert: () => Ticket.findOneAndUpdate({ guest: _id }, {}, { upsert: true, returnDocument: 'after' }).select('-_id'),
    populate: () => Ticket.findOne().select('-_id').populate('guest', 'name').lean(),
    exists: () => Guest.exists({ name: 'Bo' }),
  });
  await mongoose.disconnect();
  return answers;
}
