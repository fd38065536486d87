// Only an SDK or Rasa's engine can hide an error, so step-raised.integration.test.ts has the real runs.
import { expect, test } from 'vitest';
import { stepRaised } from '../../harness/rules/step-raised.js';
import { draftsOn } from './paths.js';

test('a tool that raised is named once, at its first journey, with its step counted from 1', () => {
  const drafts = draftsOn(stepRaised, [
    { journey: 'calm' },
    { journey: 'late', raised: [{ tool: 'rebook', step: 1 }] },
    {
      journey: 'lost',
      raised: [
        { tool: 'rebook', step: 0 },
        { tool: 'refund', step: 2 },
      ],
    },
  ]);
  expect(drafts).toMatchObject([
    { journey: 'late', harm: expect.stringMatching(/^rebook raised an error at step 2 /) },
    { journey: 'lost', harm: expect.stringMatching(/^refund raised an error at step 3 /) },
  ]);
});

test('a journey on which nothing raised has no finding', () => {
  expect(draftsOn(stepRaised, [{ journey: 'calm', raised: [] }])).toEqual([]);
});
