import { expect, test } from 'vitest';
import { migrated } from '../../harness/store/fault-name.js';

test('a baseline that says "the desk" still knows the fault', () => {
  const entry = { rule: 'package-too-large', about: 'The desk takes N bytes.' };
  const aboutFor = (who: string) =>
    migrated([entry], [{ rule: entry.rule, severity: 'error', message: `The ${who} takes 9 bytes.`, subject: 'a' }])[0]
      .about;
  expect(['desk', 'receiving agent', 'mailbox'].map(aboutFor)).toEqual(['a', 'a', entry.about]);
});
