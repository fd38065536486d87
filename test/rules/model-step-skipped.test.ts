// Only an SDK calls a model, so model-step-skipped.integration.test.ts has the real runs.
import { expect, test } from 'vitest';
import { modelStepSkipped } from '../../harness/rules/model-step-skipped.js';
import { draftsOn } from './paths.js';

test('one finding lists all that was skipped, each once', () => {
  const [guardrail, summary] = ['the guardrail', 'the summary'].map((what) => ({ what, tool: 'transfer' }));
  const drafts = draftsOn(modelStepSkipped, [
    { journey: 'late', skipped: [guardrail] },
    { journey: 'lost', skipped: [guardrail, summary] },
  ]);
  expect(drafts.map(({ details }) => details)).toEqual([
    [
      ['skipped', 'the guardrail'],
      ['skipped', 'the summary'],
    ],
  ]);
});

test('a journey on which nothing was skipped has no finding', () => {
  expect(draftsOn(modelStepSkipped, [{ journey: 'calm' }])).toEqual([]);
});
