import Redis from 'ioredis';
import { answersTo } from './answers.mjs';

export default async function (url) {
  const redis = new Redis(url);
  const answers = await answersTo(
    {
      set: () =>
        Promise.all([
          redis.set('a', 'é', 'EX', 60),
          redis.set('a', 'b', 'NX'),
          redis.get('a'),
          redis.ttl('a'),
          redis.get('none'),
        ]),
      hash: async () => [
        await redis.hset('call:1', { name: 'Ada', age: 3, pet: undefined }),
        await redis.hgetall('call:1'),
        await redis.hgetall('none'),
      ],
      wrongType: () => redis.get('call:1'),
      list: async () => [
        await redis.rpush('l', 1, 2, 3),
        await redis.ltrim('l', -2, -1),
        await redis.lrange('l', 0, -1),
      ],
      sorted: async () => [await redis.zadd('z', 2, 'b', 1.5, 'a'), await redis.zrange('z', 0, -1, 'WITHSCORES')],
      stream: async () => [await redis.xadd('s', '1-1', 'k', 'v'), await redis.xrange('s', '-', '+')],
      multi: () => redis.multi().incr('n').incrby('n', 4).exec(),
      script: () => redis.eval("return redis.call('incr', KEYS[1]) + ARGV[1]", 1, 'n', 10),
      publish: () => redis.publish('desk', 'hello'),
      remove: async () => [await redis.del('a', 'none'), (await redis.keys('*')).sort()],
    },
    (error) => error.message.split(' ')[0],
  );
  await redis.quit();
  return answers;
}
