import { expect, test } from 'vitest';
import { faultKey, faultNames } from '../../harness/store/fault-name.js';

test('a baseline that says "the desk" still knows the fault', () => {
  const keyOf = (who: string) =>
    faultKey(faultNames({ rule: 'package-too-large', severity: 'error', message: `The ${who} takes 9 bytes.` })[0]!);
  expect(keyOf('receiving agent')).toBe(keyOf('desk'));
  expect(keyOf('mailbox')).not.toBe(keyOf('desk'));
});
