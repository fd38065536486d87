import { expect, test } from 'vitest';
import { findingsFor, tool } from '../support/agent.js';
import { each, loopback, outcomesOf, startAgent } from './support.js';

const IMPORTS = `import http, { get } from 'node:http'; import https from 'node:https'; import http2 from 'node:http2';
  import net from 'node:net'; import tls from 'node:tls'; import dgram from 'node:dgram'; import { once } from 'node:events';
  import cp, { execSync } from 'node:child_process'; import { promisify } from 'node:util'; import { Worker } from 'node:worker_threads';
  const read = async (request) => { const [reply] = await once(request, 'response'); return [reply.statusCode, (await reply.toArray()).join('')] };`;

const swallowing = (bodies: Record<string, string>) =>
  Object.fromEntries(Object.entries(bodies).map(([name, body]) => [name, `try { ${body} } catch {} return 'fine'`]));

test('fetch, http and https get the most exact reply', async () => {
  const { outcomes } = await outcomesOf(
    {
      exact: `return (await fetch('https://api.example/orders/1?full=1')).json()`,
      wild: `const reply = await fetch(new URL('https://api.example/orders/2')); return [reply.status, reply.headers.get('x-id'), reply.url, await reply.text()]`,
      empty: `return (await fetch(new Request('https://other.example/a', { method: 'DELETE' }))).status`,
      browser: `return (await fetch('/api/me')).json()`,
      aborted: `return fetch('/api/me', { signal: AbortSignal.abort() }).catch((error) => error.name)`,
      https: `return read(https.get('https://api.example/orders/1'))`,
      options: `return read(https.request({ hostname: 'api.example', port: 443, path: '/orders/9' }).end())`,
      http: `return read(http.request('http://api.example:8080/a', { method: 'delete' }).end())`,
    },
    {
      tools: IMPORTS,
      backend: {
        'GET https://api.example/orders/*': { status: 404, text: 'none', headers: { 'X-Id': '7' } },
        'GET https://api.example/orders/1': { json: { id: 1 } },
        'GET */api/me': { json: 'me' },
        'DELETE *': { status: 204 },
      },
    },
  );
  expect(outcomes).toEqual({
    exact: { id: 1 },
    wild: [404, '7', 'https://api.example/orders/2', 'none'],
    empty: 204,
    browser: 'me',
    aborted: 'AbortError',
    https: [200, '{"id":1}'],
    options: [404, 'none'],
    http: [204, ''],
  });
});

test('nothing reaches a server, and swallowing the refusal does not hide it', async () => {
  const { port, seen } = await loopback();
  const url = `http://127.0.0.1:${port}/pay`;
  const requests = swallowing({
    fetch: `await fetch('${url}?key=1')`,
    unawaited: `fetch('${url}').catch(() => {})`,
    http: `await read(get('${url}'))`,
  });
  const sockets = swallowing({
    net: `await once(net.connect(${port}, '127.0.0.1'), 'connect')`,
    socket: `new net.Socket().on('error', () => {}).connect({ host: '127.0.0.1', port: ${port} })`,
    tls: `await once(tls.connect(${port}, '127.0.0.1'), 'secureConnect')`,
    http2: `await once(http2.connect('${url}'), 'connect')`,
    client: `await read(new http.ClientRequest('${url}').end())`,
    datagram: `dgram.createSocket('udp4').send('x', ${port}, '127.0.0.1')`,
  });
  const { outcomes } = await outcomesOf({ ...requests, ...sockets }, { tools: IMPORTS });
  expect(outcomes).toEqual({
    ...each(
      requests,
      `request-unstubbed: sent 'GET ${url}', which has no reply. Add to the contract: backend: { 'GET ${url}': { status: 200, json: {} } }`,
    ),
    ...each(sockets, expect.stringMatching(`^connection-refused: .*allow: \\['127.0.0.1:${port}'\\]$`)),
  });
  expect(seen.connections).toBe(0);
});

test('no program or worker thread starts', async () => {
  const { port, seen } = await loopback();
  const starts = swallowing({
    spawn: `cp.spawn('node', [script])`,
    spawnSync: `cp.spawnSync(process.execPath, [script])`,
    execSync: `execSync('node ' + script)`,
    execFile: `await promisify(cp.execFile)('node', [script])`,
    fork: `cp.fork(script)`,
  });
  const { outcomes } = await outcomesOf(
    { ...starts, ...swallowing({ worker: `await once(new Worker(script), 'exit')` }) },
    {
      tools: `${IMPORTS} const script = __dirname + '/pay.cjs';`,
      files: { 'agent/pay.cjs': `fetch('http://127.0.0.1:${port}')` },
    },
  );
  expect(outcomes).toEqual({
    ...each(starts, expect.stringMatching(/^subprocess-refused: .*allow: \['exec node'\]$/)),
    worker: expect.stringMatching(/^subprocess-refused: .*allow: \['worker'\]$/),
  });
  expect(seen.connections).toBe(0);
});

test('allow opens one address or program, and a stub still comes first', async () => {
  const [open, closed] = [await loopback(), await loopback()];
  const url = `http://127.0.0.1:${open.port}`;
  const { outcomes } = await outcomesOf(
    {
      fetch: `return (await fetch('${url}/a', { method: 'POST', body: 'x', signal: AbortSignal.timeout(5000) })).text()`,
      again: `return (await fetch('${url}/a')).text()`,
      http: `return read(get('${url}/a'))`,
      socket: `const socket = net.connect(${open.port}, '127.0.0.1'); await once(socket, 'connect'); socket.destroy(); return 'open'`,
      stubbed: `return (await fetch('${url}/stub')).text()`,
      other: `await once(net.connect(${closed.port}, '127.0.0.1'), 'connect')`,
      program: `return (await promisify(cp.exec)('echo hello')).stdout.trim()`,
      otherProgram: `execSync('node -v')`,
      worker: `return once(new Worker('', { eval: true }), 'exit')`,
    },
    {
      tools: IMPORTS,
      allow: [`localhost:${open.port}`, 'exec echo', 'worker'],
      backend: { [`GET ${url}/stub`]: { text: 'stub' } },
    },
  );
  expect(outcomes).toEqual({
    fetch: 'real',
    again: 'real',
    http: [200, 'real'],
    socket: 'open',
    stubbed: 'stub',
    other: expect.stringMatching(/^connection-refused/),
    program: 'hello',
    otherProgram: expect.stringMatching(/^subprocess-refused/),
    worker: [0],
  });
  expect(closed.seen.connections).toBe(0);
});

test('a module may start its server and warm up as it is imported', async () => {
  const { port, seen } = await loopback();
  // The port is taken, so a server that really listened would fail.
  const tools = `${IMPORTS}
    const server = http.createServer();
    await new Promise((listening) => server.listen(${port}, '127.0.0.1', listening));
    setImmediate(() => fetch('http://127.0.0.1:${port}/warm').catch(() => {}));
    ${tool('ping', 'return server.address().port')}`;
  expect(await (await startAgent({ tools })).call('ping')).toBe(port);
  expect(seen.connections).toBe(0);
});

test('the check names the journey, the step and the line of a refused connection', async () => {
  const { port, seen } = await loopback();
  const tools = `import net from 'node:net';\n${tool('transfer', `net.connect(${port}, '127.0.0.1').on('error', () => {}); return { package: {} }`)}`;
  expect(await findingsFor({ tools, journeys: { call: ['transfer'] } })).toEqual([
    `connection-refused: specs/desk.contract.ts: journey "call", step 1: transfer (agent/tools.ts:2) tried to connect to 127.0.0.1:${port}, which was refused. ` +
      `Swap the module that does it in \`mocks\`, or if it is safe to run for real, unguarded, add to the contract: allow: ['127.0.0.1:${port}']`,
  ]);
  expect(seen.connections).toBe(0);
});
