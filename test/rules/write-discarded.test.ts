import { expect, test } from 'vitest';
import { findingsFor } from '../support/agent.js';
import { scanMessages, scans } from './source.js';

const adk = (body: string) => `import { FunctionTool } from '@google/adk';
  export const pick = new FunctionTool({ name: 'pick', execute: ({ port }, context) => { ${body} } });`;
const node = (body: string) => `import { StateGraph } from '@langchain/langgraph';
  new StateGraph(Trip).addNode('pick', async (trip) => { ${body} });`;

scans({
  'an assignment to the state in ADK': [adk('context.state.port = port;'), 'write-discarded port'],
  'a call of its setter': [adk('context.state.set("port", port);')],
  'a value that is changed and then stored': [
    adk('const legs = context.state.get("legs"); legs.push(port); context.state.set("legs", legs);'),
  ],
  'an assignment in a graph node': [node('trip.port = await ask(); return {};'), 'write-discarded port'],
  'a returned update': [node('return { port: await ask() };')],
});

test('says how to save it', async () => {
  expect(await scanMessages(node('trip.port = await ask(); return {};'))).toMatchInlineSnapshot(`
    "warning agent.ts:2
    pick changes port in place, which its SDK does not keep, so the next step will not see it.
    Return the new value in the update."
  `);
});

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
