import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';

const ignore = [{ rule: 'fact-lost', fact: 'city', reason: 'The desk has no field for it yet.' }];

pairs({
  'an entry that matches nothing': { ignore, broken: {}, finds: ['ignore-unused city'], sound: '{ v: 1 }' },
});

test('names the entry', async () => {
  expect(await messages('ignore-unused', { ignore })).toMatchInlineSnapshot(`
    "warning specs/desk.contract.ts
    The ignore entry for fact-lost on city matches nothing, and would hide that fault if it came back.
    Remove it."
  `);
});
