import { expect, test } from 'vitest';
import { findingsFor } from '../support/agent.js';

test.each([
  ['harbour', ['write-discarded harbour']],
  ['port', []],
])('a run sees an update that the graph has no channel for: %s', async (key, expected) => {
  const tools = `import { Annotation, StateGraph } from '@langchain/langgraph';
    export const graph = new StateGraph(Annotation.Root({ port: Annotation() }))
      .addNode('pick', () => ({ ${key}: 'Oban' })).addEdge('__start__', 'pick').compile();`;
  const agent = { framework: 'langgraph', module: '../agent/tools.ts' };
  expect(await findingsFor({ agent, tools, handoff: undefined, journeys: { usual: ['pick'] } })).toEqual(expected);
});
