import { describe, expect, test } from 'vitest';
import { tool, type Agent } from '../support/agent.js';
import { installed, startAgent } from './support.js';

const PACKAGE = { name: 'Ada' };
const journeys = { call: ['transfer'] };

async function deliveries(bodies: string[], agent: Partial<Agent>) {
  const names = bodies.map((_, at) => `transfer_${at}`);
  const tools = `${agent.tools ?? ''}\nconst pack = ${JSON.stringify(PACKAGE)}, json = JSON.stringify(pack);
    ${bodies.map((body, at) => tool(names[at]!, body)).join('')}`;
  const { run } = await startAgent({ ...agent, tools, handoff: { ...agent.handoff, tool: names } });
  const traces = await Promise.all(names.map((name) => run({ steps: [{ tool: name }] })));
  return traces.map(({ delivery, failure }) => failure ?? delivery?.package);
}

test('result: an object or its JSON, and nothing for a missing path', async () => {
  const bodies = [
    'return { package: pack }',
    'return { package: json }',
    'return JSON.stringify({ package: pack })',
    'return {}',
  ];
  expect(await deliveries(bodies, {})).toEqual([PACKAGE, PACKAGE, PACKAGE, undefined]);
});

test('request: every kind of body, awaited or not', async () => {
  const post = (body: string) => `fetch('https://desk.example/tickets', { method: 'POST', body: ${body} })`;
  const bodies = [
    `await ${post('json')}`,
    `await ${post('new URLSearchParams(pack)')}`,
    `const form = new FormData(); form.set('name', 'Ada'); await ${post('form')}`,
    `await fetch('https://desk.example/tickets?name=Ada', { method: 'POST' })`,
    `https.request('https://desk.example/tickets', { method: 'POST' }).end(json)`,
    `void fetch('https://desk.example/token').then((reply) => reply.text()).then(() => fs.promises.stat('.')).then(() => ${post('json')})`,
    `setImmediate(() => setImmediate(() => ${post('json')}))`,
    `setTimeout(() => ${post('json')})`,
  ];
  const agent = {
    tools: `import https from 'node:https'; import fs from 'node:fs';`,
    backend: { '* https://desk.example/*': {} },
    handoff: { package: { request: 'POST https://desk.example/tickets' } },
  };
  expect(await deliveries(bodies, agent)).toEqual(bodies.map(() => PACKAGE));
});

test.each([
  [undefined, undefined],
  [4000, undefined],
  [5000, { package: PACKAGE, late: true }],
])('settleMs %s waits for a delivery that comes after 5 s', async (settleMs, expected) => {
  const tools = tool(
    'transfer',
    `setTimeout(() => fetch('https://desk.example', { method: 'POST', body: '{"name":"Ada"}' }), 5000)`,
  );
  const handoff = { package: { request: 'POST https://desk.example' }, settleMs };
  const { delivery, ledger } = await (await startAgent({ tools, journeys, handoff, backend: { 'POST *': {} } })).run();
  expect(delivery && { package: delivery.package, late: ledger.at(-1).late }).toEqual(expected);
});

test('file: written, moved into place, or appended to a log', async () => {
  const bodies = [
    `fs.writeFileSync('out/' + crypto.randomUUID() + '.json', JSON.stringify(pack, null, 2))`,
    `fs.writeFileSync('draft', json); await fs.promises.rename('draft', __dirname + '/../out/a.json')`,
    `fs.appendFileSync('out/log.json', json + '\\n')`,
    `fs.writeFileSync('out/a.txt', json)`,
  ];
  const agent = {
    tools: `import fs from 'node:fs';`,
    files: { 'out/log.json': '{"name":"Old"}\n' },
    handoff: { package: { file: '../out/*.json' } },
  };
  expect(await deliveries(bodies, agent)).toEqual([PACKAGE, PACKAGE, PACKAGE, undefined]);
});

test('file: a stream that was opened before the handoff', async () => {
  const tools = `import fs from 'node:fs'; const log = fs.createWriteStream('desk.log');
    ${tool('greet', '')}${tool('transfer', `log.write('{"name":"Ada"}\\n')`)}`;
  const { run } = await startAgent({
    tools,
    journeys: { call: ['greet', 'transfer'] },
    handoff: { package: { file: 'desk.log' } },
  });
  expect((await run()).delivery?.package).toEqual(PACKAGE);
});

describe('call', () => {
  const SEND = `(queue, pack) { return 'sent ' + queue }`;
  const ARROW = `async (queue, pack) => 'sent ' + queue`;
  test.each([
    ['a function', 'desk.ts#send', `export function send${SEND}`, `import { send } from './desk'`],
    [
      'a const',
      'desk.ts#send',
      `export const send = ${ARROW}`,
      `import * as desk from './desk'; const { send } = desk`,
    ],
    ['a default export', 'desk.ts#default', `export default ${ARROW}`, `import send from './desk'`],
    ['a re-export', 'desk.ts#send', `export { post as send } from './inner'`, `import { post as send } from './inner'`],
    [
      'a function that its module copies',
      'desk.ts#post',
      `export function post${SEND}; export const desk = { post }`,
      `import { desk } from './desk'; const send = desk.post`,
    ],
    [
      'a method',
      'desk.ts#desk.send',
      `export const desk = { send${SEND} }`,
      `import { desk } from './desk'; const send = (...args) => desk.send(...args)`,
    ],
    [
      'a class method',
      'desk.ts#Desk.send',
      `export class Desk { #verb = 'sent '; send(queue) { return this.#verb + queue } }`,
      `import { Desk } from './desk'; const send = (...args) => new Desk().send(...args)`,
    ],
    ['a CommonJS export', 'desk.cjs#send', `exports.send = ${ARROW}`, `const { send } = require('./desk.cjs')`],
    [
      'a compiled CommonJS export',
      'desk.cjs#send',
      `exports.__esModule = true; Object.defineProperty(exports, 'send', { enumerable: true, get: () => ${ARROW} })`,
      `import { send } from './desk.cjs'`,
    ],
    ['a CommonJS module', 'desk.cjs#default', `module.exports = ${ARROW}`, `const send = require('./desk.cjs')`],
    ['a package', 'modern#send', '', `import { send } from 'modern'`],
    ['a class in a package', 'modern#Desk.send', '', `import { Desk } from 'modern'; const { send } = new Desk()`],
    ['a CommonJS package, imported', 'legacy#send', '', `import desk from 'legacy'; const { send } = desk`],
    ['a CommonJS package, required', 'legacy#send', '', `const { send } = require('legacy')`],
  ])('%s is watched, and still runs', async (_, call, desk, imports) => {
    const { run } = await startAgent({
      tools: `${imports};\nexport const transfer = { execute: () => send('cards', { name: 'Ada' }) };`,
      files: {
        ...(desk ? { [`agent/${call.split('#')[0]}`]: desk } : {}),
        'agent/inner.ts': `export function post${SEND}`,
        ...installed('modern', `export function send${SEND}; export class Desk { send${SEND} }`),
        ...installed('legacy', `module.exports = { send${SEND} }`, 'commonjs'),
      },
      journeys,
      handoff: { package: { call: desk ? `../agent/${call}` : call, arg: 1 } },
    });
    for (const { delivery, steps, failure } of [await run(), await run()])
      expect([failure, delivery?.package, steps[0]?.result]).toEqual([undefined, PACKAGE, 'sent cards']);
  });
});
