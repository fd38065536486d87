import { expect, test } from 'vitest';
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
