import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { formatText } from '../../harness/report/text.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const entry = (name: string, argument: string, parameters: string, body: string) => `export const ${name} = {
  definition: {
    name: '${name}',
    description: 'Does what its name says.',
    parameters: { type: 'object', properties: { ${argument}: { type: 'string' } }, required: ['${argument}'] },
  },
  async handler(${parameters}) { ${body} },
};`;

const files = (parameters: string, more: string) => ({
  'src/hours.ts': entry('opening_hours', 'day', parameters.replace('ctx', '_ctx'), "return 'Nine to five.';"),
  'src/port.ts': entry('pick_port', 'port', parameters, "ctx.port = args.port; return 'Saved.';"),
  'src/transfer.ts': entry(
    'transfer_to_human',
    'summary',
    parameters,
    `const body = JSON.stringify({ customerId: ctx.customerId, about: args.summary, ${more} });
    return { ok: (await fetch('https://desk.example/tickets', { method: 'POST', body })).ok };`,
  ),
});
const INDEX = {
  'src/index.ts': `import { opening_hours } from './hours.js';
import { pick_port } from './port.js';
import { transfer_to_human } from './transfer.js';
export const all = [opening_hours, pick_port, transfer_to_human];`,
};

test.each([
  ['ctx, args', "['$state', '$args']"],
  ['args, ctx', "['$args', '$state']"],
])('it drafts for the whole of a list whose handlers take (%s)', async (parameters, signature) => {
  const drafted = async (more: string) => {
    const app = project({ ...files(parameters, more), ...INDEX });
    const { found } = (await init({ cwd: app.dir })).init!;
    expect(found[0]).toBe('agent: plain, in src/index.ts, with 3 tools');
    expect(app.read('specs/handoff.contract.ts')).toContain(`tools: 'all', signature: ${signature}`);
    expect(app.read('specs/handoff.contract.ts')).toContain("start: { customerId: 'customer-id-1' }");
    return listed(await check({ cwd: app.dir, runs: 0 }));
  };
  expect(await drafted('port: ctx.port')).toEqual([]);
  expect(await drafted('')).toEqual(['fact-lost port']);
});

test('init and check say which of the scanned tools are not run', async () => {
  const app = project(files('ctx, args', ''));
  const note =
    "runs 1 of the 3 tools in the source, and not opening_hours, pick_port. If they are this agent's, add them to agent.handlers";
  const { found, next } = (await init({ cwd: app.dir })).init!;
  expect(found[0]).toBe('agent: plain, in src/transfer.ts, with 1 of the 3 tools in the source');
  expect(next).toContainEqual(expect.stringContaining(`The draft ${note}`));
  expect(formatText(await check({ cwd: app.dir, runs: 0 }))).toContain(note);
});

test('a contract that names only the module of such a list is told what to add', async () => {
  const contract = (more: string) => ({
    'specs/desk.contract.ts': `export default {
      agent: { framework: 'plain', module: '../src/index.ts', ${more} },
      journeys: { call: ['opening_hours'] },
    };`,
  });
  const app = project({ ...files('ctx, args', ''), ...INDEX, ...contract('') });
  const errors = async () =>
    (await check({ cwd: app.dir, runs: 0, update: true })).errors.map(({ message }) => message);
  expect(await errors()).toEqual([expect.stringMatching(/such as opening_hours\. .*agent\.signature.*agent\.tools/)]);
  app.write(contract("signature: ['$state', '$args']"));
  expect(await errors()).toEqual([]);
});

test('it enters the transfer alone if the list cannot run without a client in its context', async () => {
  const body = 'await ctx.desk.createTicket({ customerId: ctx.customerId, about: args.summary }); return { ok: true };';
  const transfer = entry('transfer_to_human', 'summary', 'ctx, args', body);
  const app = project({ ...files('ctx, args', ''), ...INDEX, 'src/transfer.ts': transfer });
  const { errors, init: drafted } = await init({ cwd: app.dir });
  expect(errors).toEqual([]);
  expect(drafted!.found[0]).toBe('agent: plain, in src/transfer.ts, with 1 of the 3 tools in the source');
});
