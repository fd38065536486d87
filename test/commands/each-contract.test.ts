import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../harness/index.js';
import { agentFiles, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';

/** Contracts `a` and `b`, whose one tool knows which it is from `process.env.NAME`. */
function twoContracts(body: string, more = {}) {
  const tools =
    "import { existsSync } from 'node:fs';\n" +
    tool('pick', `${body}; memory.set('charge', args.charge)`) +
    tool('transfer', 'return { package: { ...state } }');
  const journeys = { usual: [{ tool: 'pick', args: { charge: 'Tidewater Cafe' } }, 'transfer'] };
  const questions = { charge: { ask: 'Which charge?', fact: 'charge' } };
  const contract = (NAME: string) =>
    agentFiles({ tools, journeys, questions, env: { NAME }, ...more })['specs/desk.contract.ts'];
  return project({
    'agent/tools.ts': tools,
    'specs/a.contract.ts': contract('a'),
    'specs/b.contract.ts': contract('b'),
  }).dir;
}

test.skipIf(availableParallelism() < 2)(
  'a contract does not wait for a slower one, and is still reported after it',
  async () => {
    const cwd = twoContracts("while (process.env.NAME === 'a' && !existsSync('generated/b/usual.json'));", {
      timeoutMs: 60_000,
    });
    const report = await check({ cwd, update: true });
    expect([listed(report), report.contracts!.map(({ id }) => id)]).toEqual([[], ['a', 'b']]);
  },
);

test('contracts that may reach a shared address take turns', async () => {
  const callers: string[] = [];
  const server = createServer(({ url }, response: ServerResponse) => (callers.push(url!), response.end()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const cwd = twoContracts(`await fetch('http://${address}/' + process.env.NAME)`, { allow: [address] });
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  expect(callers.filter((url, at) => url !== callers[at - 1]).sort()).toEqual(['/a', '/b']);
});
