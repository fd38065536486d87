import { expect, test } from 'vitest';
import { findings, save } from '../probe/cases.js';
import { tool } from '../support/agent.js';

const USUAL = 'They have your city.';

/** The note never reaches the desk, and no journey calls `hurry`. */
const saying = (hurried) => ({
  top: `${tool('hurry', 'state.urgent = true;')}${tool('note', 'state.note = args.text;')}
    export const line = ({ urgent }) => (urgent ? ${JSON.stringify(hurried)} : '${USUAL}');`,
  steps: [save('Lisbon'), { tool: 'note', args: { text: 'The box was wet' } }, 'transfer'],
  wording: { line: { spoken: 'before', promises: ['city'], source: { module: '../agent/tools.ts', export: 'line' } } },
  explore: { runs: 30 },
});

test.each([
  [USUAL, ['fact-unaccounted note']],
  ['They will be quick.', ['fact-unaccounted note', 'wording-unlisted']],
  ['You will not need to repeat yourself.', ['promise-too-wide note', 'fact-unaccounted note', 'wording-unlisted']],
])('a branch that no journey takes says: %s', async (text, expected) => {
  expect(await findings(saying(text))).toEqual(expected);
});
