import { expect, test } from 'vitest';
import { faultKey, faultNames } from '../../harness/store/fault-name.js';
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

test('a baseline that says "the desk" still knows the fault', () => {
  const keyOf = (who: string) =>
    faultKey(faultNames({ rule: 'package-too-large', severity: 'error', message: `The ${who} takes 9 bytes.` })[0]!);
  expect(keyOf('receiving agent')).toBe(keyOf('desk'));
  expect(keyOf('mailbox')).not.toBe(keyOf('desk'));
});
