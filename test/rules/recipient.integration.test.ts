import { expect, test } from 'vitest';
import { checkDesks, keepingLast } from './receivers.js';

test('the findings of a handoff between agents speak of the receiving agent, and never of a desk', async () => {
  const { findings } = await checkDesks({
    filter: keepingLast(0),
    instructions: "'Help.'",
    handoff: { maxBytes: 1 } as never,
    wording: {
      line: { source: { text: 'You will not have to repeat anything.' }, spoken: 'before', promises: 'everything' },
    },
  });
  const saying = (words: RegExp) => findings.filter(({ message }) => words.test(message)).map(({ rule }) => rule);
  expect(saying(/the receiving agent/i).sort()).toEqual(['fact-lost', 'package-too-large', 'promise-too-wide']);
  expect(saying(/the desk\b/i)).toEqual([]);
});
