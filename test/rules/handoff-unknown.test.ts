import { expect, test } from 'vitest';
import { checkAgent, findingsFor, tool, type Agent } from '../support/agent.js';

const agent = (body: string, files = {}): Agent => ({
  tools: `import { EventEmitter } from 'node:events'; const line = new EventEmitter();\n${tool('transfer_to_human', body)}`,
  files,
  standIns: true,
  journeys: { call: ['transfer_to_human'] },
  handoff: { tool: 'transfer_to_human', package: undefined },
});

const LOOP = (test: string) => ({
  'agent/loop.ts': `export async function after(call, result, desk) { if (${test}) { await desk.open(call); await desk.ring(); } }`,
});

test.each([
  ['an event has no listener', "line.emit('handoff', { why: 'help' });", {}],
  ["other code branches on the tool's name", "return 'OK';", LOOP("call.name === 'transfer_to_human'")],
  ['other code reads a flag in the result', 'return { escalated: true };', LOOP('result.escalated')],
  [
    'a real value led past the sending',
    "if (new Date().getHours() < 11) return 'Later'; await fetch('https://desk.example');",
    {},
  ],
  ['nobody is connected', "for (const desk of new Set()) desk.send('help'); return 'OK';", {}],
  ['no recipient is configured', "await Promise.all([].map((url) => fetch(url))); return 'OK';", {}],
  ['it caught an error', "try { null.send(); } catch {} return 'OK';", {}],
])('nothing was seen to leave, and %s', async (_, body, files) => {
  expect(await findingsFor(agent(body, files))).toEqual(['handoff-unknown']);
});

test('with no open end, the handoff is undelivered', async () => {
  expect(await findingsFor(agent('return { escalated: true };'))).toEqual(['handoff-undelivered']);
});

test('a result is the package only when the contract says so', async () => {
  const returning = agent("return { ticket: { id: 'c-1' } };", {
    'agent/host.ts': 'export const pass = (result) => result.ticket;',
  });
  const [{ rule, message }] = (await checkAgent(returning)).findings;
  expect([rule, message.split('\n').at(-1)]).toEqual([
    'handoff-unknown',
    "If the desk is given the result, write in handoff: package: { result: 'ticket' }.",
  ]);
  expect(
    await findingsFor({ ...returning, handoff: { tool: 'transfer_to_human', package: { result: 'ticket' } } }),
  ).toEqual([]);
});
