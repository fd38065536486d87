import { expect, test } from 'vitest';
import { toldOf } from './receivers.js';

test('a guardrail that asks a model is skipped, with a notice', async () => {
  const execute =
    "async ({ input }) => { await (await import('@openai/agents')).run(refunds, input); return { tripwireTriggered: false }; }";
  expect(await toldOf({ sender: `inputGuardrails: [{ name: 'relevance', execute: ${execute} }]` })).toEqual([
    'model-step-skipped',
  ]);
  expect(await toldOf({})).toEqual([]);
});
