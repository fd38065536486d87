import { describe, expect, test } from 'vitest';
import { findingsFor, type Agent } from '../support/agent.js';
import { AGENTS, DESK, type Name } from './transcript-agents.js';

/** How each SDK's tool learns which conversation it is in. */
const IDS: Partial<Record<Name, string>> = {
  mastra: 'context.agent.threadId',
  adk: 'context.invocationContext.session.id',
  langgraph: 'context.configurable.thread_id',
};
const PAUSE = 'await new Promise((done) => setTimeout(done, 20));';

function agentOf(framework: Name, keep: string, id: string, more: Partial<Agent>): Agent {
  const source = `import { z } from 'zod';
    const trips = new Map();
    const keep = async (id, part) => { ${keep} return { saved: true }; };
    const toolsBy = (define) => ({
      find: define('find', z.object({ order: z.string() }), (args, context) => keep(${id}, args)),
      verify: define('verify', z.object({ seat: z.string() }), (args, context) => keep(${id}, args)),
      transfer: define('transfer', z.object({}), async (_, context) => {
        const body = JSON.stringify({ call: 'CA-3071', ...trips.get(${id}) });
        return { ok: (await fetch('https://desk.example/tickets', { method: 'POST', body })).ok };
      }),
    });
    ${AGENTS[framework].source}`;
  return {
    agent: { framework, module: '../agent/shop.mjs' },
    tools: '',
    files: { 'agent/shop.mjs': source },
    backend: { [DESK]: { status: 201, json: {} } },
    handoff: { tool: 'transfer', package: { request: DESK } },
    questions: {
      order: { ask: 'Which order?', fact: 'find(order)' },
      seat: { ask: 'Which seat?', fact: 'verify(seat)' },
    },
    ...more,
  };
}

const find = (order: string) => ({ tool: 'find', args: { order } });
const seat = { tool: 'verify', args: { seat: '14C' } };
const FRESH = `${PAUSE} trips.set(id, { ...trips.get(id), ...part });`;

describe.each(Object.keys(AGENTS) as Name[])('%s', (name) => {
  test('runs the calls of one reply as its SDK does', async () => {
    const journeys = { call: [{ together: [find('ZK-4471'), seat] }, 'transfer'] };
    const stale = `const trip = trips.get(id); ${PAUSE} trips.set(id, { ...trip, ...part });`;
    expect(await findingsFor(agentOf(name, stale, '1', { journeys }))).toEqual(
      name === 'adk' ? [] : ['fact-raced find(order)'],
    );
    expect(await findingsFor(agentOf(name, FRESH, '1', { journeys }))).toEqual([]);
  });

  test.runIf(name !== 'livekit')('gives a second customer a conversation of their own', async () => {
    const journeys = { call: [find('ZK-4471'), seat, { otherCustomer: [find('QP-9032')] }, 'transfer'] };
    expect(await findingsFor(agentOf(name, FRESH, '1', { journeys }))).toEqual(['session-shared find(order)']);
    if (IDS[name]) expect(await findingsFor(agentOf(name, FRESH, IDS[name], { journeys }))).toEqual([]);
  });
});
