import { expect, test } from 'vitest';
import { messages } from '../probe/cases.js';

const branching = { save: 'state.city = args.value; if (args.urgent) state.urgent = true;' };

test('names a write that no run reached', async () => {
  expect(await messages('write-unexercised', branching)).toMatchInlineSnapshot(`
    "advice agent/tools.ts
    save can write urgent, but no run changed it, so nothing shows whether the desk would get it.
    Add a journey that reaches this write."
  `);
});

test('says nothing once a journey reaches it', async () => {
  const steps = [{ tool: 'save', args: { value: 'Lisbon', urgent: true } }, 'transfer'];
  expect(await messages('write-unexercised', { ...branching, steps })).toBe('');
});
