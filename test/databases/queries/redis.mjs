import { createClient } from 'redis';
import { answersTo } from './answers.mjs';

export default async function (url) {
  const redis = await createClient({ url }).connect();
  const answers = await answersTo(
    {
      set: async () => [await redis.setEx('a', 60, '{"b":1}'), await redis.get('a'), await redis.exists('a')],
      hash: async () => [
        await redis.hSet('call:1', { name: 'Ada', age: 3 }),
        await redis.hGetAll('call:1'),
        await redis.hGet('call:1', 'pet'),
      ],
      wrongType: () => redis.lPush('call:1', 'x'),
      members: async () => [await redis.sAdd('s', ['a', 'a']), await redis.sMembers('s')],
      multi: () => redis.multi().rPush('l', 'x').lRange('l', 0, -1).exec(),
    },
    (error) => error.message.split(' ')[0],
  );
  await redis.close();
  return answers;
}
