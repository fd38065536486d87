import { describe, expect, test } from 'vitest';
import { findingsFor } from '../support/agent.js';
import { agent, pick, scanMessages, scans, tool, transfer } from './source.js';

const empty = transfer('return { queue: "ferry" };');
const graph = (escalate: string) => `import { StateGraph } from '@langchain/langgraph';
  new StateGraph(Trip).addNode('pick', async (s) => ({ port: await ask() })).addNode('escalate', async (s) => { ${escalate} });`;

scans({
  'a saved fact that the transfer leaves out': [agent(pick, empty), 'fact-uncollected port'],
  'one that it reads': [agent(pick, transfer('return { port: trip.port };'))],
  'one that it asks the model for': [agent(pick, transfer('return { port: input.port };', ['port']))],
  'a transfer of the whole session': [agent(pick, transfer('return JSON.stringify(trip);'))],
  'flags, counts and credentials': [
    agent(tool('check', 'trip.checked = true; trip.tries += 1; trip.pin = input.pin;', ['pin']), empty),
  ],
  'a counter that is reset, and one that goes through a variable': [
    agent(
      tool('check', 'trip.misses = input.ok ? 0 : trip.misses + 1; const n = (trip.goes ?? 0) + 1; trip.goes = n;'),
      empty,
    ),
  ],
  'a number that is given or reset': [
    agent(tool('pack', 'const n = input.bags; trip.bags = n ? n : 0;', ['bags']), empty),
    'fact-uncollected bags',
  ],
  'a fact of another agent in the folder': [{ 'ferry.ts': agent(pick), 'hotel.ts': agent(empty) }],
  'a fact in another file of the same agent': [
    { 'pick.ts': agent(pick), 'desk.ts': agent(empty), 'main.ts': `import './pick.js'; import './desk.js';` },
    'fact-uncollected port',
  ],
  'a flag that leaves the payload to a hook': [
    agent(
      pick,
      transfer('trip.wantsPerson = true;'),
      'export const brief = (c: RunContext) => c.context.port;',
    ).replace('run,', 'RunContext,'),
  ],
  'a graph node that keeps the state': [graph('return { escalated: true };')],
  'a graph node that posts a ticket': [
    graph('await fetch("https://desk.example", { method: "POST", body: JSON.stringify({ queue: 1 }) });'),
    'fact-uncollected port',
  ],
});

test('lists each fact with its writer', async () => {
  expect(await scanMessages(agent(pick, tool('day', 'trip.day = input.day;', ['day']), empty))).toMatchInlineSnapshot(`
    "warning agent.ts:4
    transfer_to_human never reads 2 facts, which the session holds, so the person who takes over may ask again.
    written   port   agent.ts:2   pick
    written   day   agent.ts:3   day
    Put them in what transfer_to_human sends. If the desk gets them another way, show that with a contract."
  `);
});

describe('with a contract', () => {
  const saving = (name) =>
    `export const ${name} = { name: '${name}', execute({ value }, { state }) { state.${name} = value; } };`;
  const transfer = `export const transfer_to_human = {
    name: 'transfer_to_human', execute: (_, { state }) => ({ package: { port: state.port } }) };`;
  const ferry = {
    tools: [saving('port'), saving('cabin'), transfer].join('\n'),
    handoff: { tool: 'transfer_to_human' },
    journeys: { trip: [{ tool: 'port', args: { value: 'Harwich' } }, 'transfer_to_human'] },
    questions: { port: { ask: 'Which port?', fact: 'port' } },
  };
  const withCabin = { trip: [{ tool: 'cabin', args: { value: 'C-12' } }, ...ferry.journeys.trip] };

  test.each([
    ['stays while nothing covers it', {}, ['fact-uncollected cabin']],
    ['goes once the contract covers it', { internal: { cabin: 'The desk has it.' } }, []],
    ['gives way to what a run shows', { journeys: withCabin }, ['fact-unaccounted cabin']],
  ])('it %s', async (_, more, expected) => expect(await findingsFor({ ...ferry, ...more })).toEqual(expected));
});
