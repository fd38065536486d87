import { expect, test } from 'vitest';
import { tool } from '../support/agent.js';
import { startAgent } from './support.js';

test('a run lists every effect in order, with its step, its line and whether it was accepted', async () => {
  const tools = `import { appendFileSync } from 'node:fs';
    import https from 'node:https';
    import { Queue } from 'queues';
    const jobs = new Queue();
    const post = (path, body) => fetch('https://desk.example/' + path, { method: 'POST', body: JSON.stringify(body) });
    export const note = { async execute(_, { send }) {
      send('One moment.');
      console.error('noting');
      await jobs.add('audit', { step: 1 });
    } };
    export const transfer = { async execute() {
      await post('tickets', { port: 'Harwich' });
      await post('status', { open: true });
      await new Promise((done) => https.get('https://ping.example/?up=1', { headers: { 'X-Call': 'CA1' } }, done));
      appendFileSync('sent.jsonl', '{"n":2}\\n');
      return 'Done';
    } };`;
  const { run } = await startAgent({
    tools,
    files: { 'specs/queues.ts': 'export class Queue { async add() { return { id: 7 }; } }', 'sent.jsonl': '{"n":1}\n' },
    mocks: { queues: './queues.ts' },
    backend: { '* https://*': {}, 'POST https://desk.example/status': { json: { ok: false } } },
    handoff: { package: { request: 'POST https://desk.example/tickets' } },
    journeys: { trip: ['note', 'transfer'] },
  });
  const { ledger } = await run();
  expect(
    ledger.map(({ step, kind, at, target, payload, desk, refused }) => [
      step,
      kind,
      at?.line,
      target,
      payload,
      desk,
      refused,
    ]),
  ).toEqual([
    [0, 'speech', 7, '', 'One moment.', undefined, undefined],
    [0, 'print', 8, '', 'noting\n', undefined, undefined],
    [0, 'call', 9, 'queues#Queue.add', ['audit', { step: 1 }], undefined, undefined],
    [0, 'result', undefined, 'note', null, undefined, undefined],
    [1, 'request', 12, 'POST https://desk.example/tickets', { port: 'Harwich' }, 'outlet', undefined],
    [1, 'request', 13, 'POST https://desk.example/status', { open: true }, 'beside', true],
    [1, 'request', 14, 'GET https://ping.example/?up=1', { up: '1' }, undefined, undefined],
    [1, 'file', 15, 'sent.jsonl', { n: 2 }, undefined, undefined],
    [1, 'result', undefined, 'transfer', 'Done', undefined, undefined],
  ]);
  expect(ledger[6].headers).toEqual({ 'x-call': 'CA1' });
});

test('with no outlet named, the desk is what the transfer sends to, and no model, log, metric, lookup or check', async () => {
  const send = (url: string, body: string) =>
    `await fetch('https://${url}', { method: 'POST', body: JSON.stringify(${body}) });`;
  const tools =
    tool(
      'pick',
      send('chat.example/conversations/42/attributes', 'args') + send('chat.example/visits', '{ seen: 1 }'),
    ) +
    tool(
      'transfer',
      send('ai.example/run', "{ model: 'small', messages: [] }") +
        send('chat.example/logs', '{ level: 1 }') +
        send('metrics.example/in', '{ count: 1 }') +
        send('chat.example/contacts/search', '{ q: 1 }') +
        send('chat.example/verify', '{ code: 1 }') +
        send('chat.example/conversations/42/status', "{ status: 'open' }") +
        "send('Hold on.'); return { port: 'Dover' };",
    );
  const { run } = await startAgent({
    tools,
    backend: { 'POST *': { json: {} } },
    handoff: { package: undefined },
    journeys: { trip: [{ tool: 'pick', args: { port: 'Harwich' } }, 'transfer'] },
  });
  expect((await run()).delivery.package).toEqual([{ port: 'Harwich' }, { status: 'open' }]);
});

test.each([
  [
    undefined,
    {
      tags: ['a', 'b'],
      fields: [
        { id: 1, value: 'x' },
        { id: 2, value: 'y' },
      ],
      to: ['Hull', 'Oslo'],
      n: 1,
    },
  ],
  [
    'merge',
    {
      tags: ['b'],
      fields: [
        { id: 1, value: 'x' },
        { id: 2, value: 'y' },
      ],
      to: 'Oslo',
      n: 1,
    },
  ],
  ['replace', { tags: ['b'], fields: [{ id: 2, value: 'y' }], to: 'Oslo' }],
])('two writes to one record, where the stub remembers %s', async (remembers, held) => {
  const { run } = await startAgent({
    tools:
      tool('put', "await fetch('https://desk.example/t/1', { method: 'PUT', body: JSON.stringify(args) });") +
      tool('transfer', ''),
    backend: { 'PUT https://desk.example/t/1': { remembers } },
    handoff: { package: { request: 'PUT https://desk.example/t/*' } },
    journeys: {
      trip: [
        { tool: 'put', args: { tags: ['a'], fields: [{ id: 1, value: 'x' }], to: 'Hull', n: 1 } },
        { tool: 'put', args: { tags: ['b'], fields: [{ id: 2, value: 'y' }], to: 'Oslo' } },
        'transfer',
      ],
    },
  });
  expect((await run()).delivery.package).toEqual(held);
});
