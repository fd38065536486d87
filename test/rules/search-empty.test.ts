import { expect, test } from 'vitest';
import { findingsFor, tool } from '../support/agent.js';

const agent = (runs: number) => ({
  tools:
    tool('greet', 'state.name = args.name;') + tool('transfer', 'return { package: { name: state.name.trim() } };'),
  journeys: { usual: [{ tool: 'greet', args: { name: 'Ines Okafor' } }, 'transfer'] },
  questions: { name: { ask: 'Your name?', fact: 'name' } },
  explore: { runs },
});

test('a search whose every path is dropped is not a pass', async () => {
  expect(await findingsFor(agent(1))).toEqual(['search-empty']);
});

test('a search in which some paths reach the handoff raises nothing', async () => {
  expect(await findingsFor(agent(20))).toEqual([]);
});
