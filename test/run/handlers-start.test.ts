import { describe, expect, test } from 'vitest';
import { checkAgent, findingsFor, listed, type Agent } from '../support/agent.js';

const SCHEMA = "parameters: { type: 'object', properties: { problem: { type: 'string' } }, required: ['problem'] }";
const sends = (who: string) =>
  `await desk.tickets.create({ chatId: 'c-1', who: ${who}, text: args.problem }); return 'Sent';`;

function agent(method: string, rest: Partial<Agent> = {}, top = ''): Agent {
  const handlers = { transfer_to_human: `transfer_to_human.${method.split('(')[0]}` };
  return {
    tools: `import desk from 'desk-sdk';\n${top}export const transfer_to_human = { name: 'transfer_to_human', ${SCHEMA}, async ${method} };`,
    agent: { framework: 'plain', module: '../agent/tools.ts', handlers },
    standIns: true,
    start: { customerId: 'CU-4417' },
    journeys: { call: [{ tool: 'transfer_to_human', args: { problem: 'Flat tyre' } }] },
    handoff: { tool: 'transfer_to_human', package: undefined },
    questions: { who: { ask: 'Who are you?', fact: 'customerId' } },
    rules: { 'fact-typed': 'off' },
    ...rest,
  };
}

describe.each([
  ['ctx, args', 'ctx.customerId'],
  ['args, ctx', 'ctx.auth.customerId'],
  ['args, { customerId }', 'customerId'],
  ['customerId, args', 'customerId'],
])('start reaches a handler of (%s) as %s', (parameters, who) => {
  const findings = (sent: string) => findingsFor(agent(`handler(${parameters}) { ${sends(sent)} }`));
  test('sound', async () => expect(await findings(who)).toEqual([]));
  test('broken', async () => expect(await findings("'a customer'")).toEqual(['fact-lost customerId']));
});

test('start reaches the context of a plain tool', async () => {
  const plain = { agent: { framework: 'plain', module: '../agent/tools.ts' } } as const;
  const findings = (who: string) => findingsFor(agent(`execute(args, ctx) { ${sends(who)} }`, plain));
  expect(await findings('ctx.customerId')).toEqual([]);
  expect(await findings('ctx.tenantId')).toEqual(['fact-lost customerId']);
});

test('a handler that reads start in another shape leaves the fact unknown', async () => {
  const method = `handler(ctx, args) { ${sends('ctx.user.id')} }`;
  const report = await checkAgent(agent(method));
  expect(listed(report)).toEqual(['fact-unknown customerId']);
  expect(report.findings[0].message).toContain('the handler reads ctx.user.id, which was made up');
  const unsent = `handler(ctx, args) { console.log(ctx.user.id); ${sends("'a customer'")} }`;
  expect(await findingsFor(agent(unsent))).toEqual(['fact-lost customerId']);
  const shaped = { start: { user: { id: 'CU-4417' } }, questions: { who: { ask: 'Who are you?', fact: 'user.id' } } };
  expect(await findingsFor(agent(method, shaped))).toEqual([]);
});

test('what a handler writes to a key of start is in the session', async () => {
  const handlers = { sign_in: 'signIn', transfer_to_human: 'transfer_to_human.handler' };
  const rest: Partial<Agent> = {
    agent: { framework: 'plain', module: '../agent/tools.ts', handlers },
    start: { customerId: null },
    journeys: {
      call: [
        { tool: 'sign_in', args: { number: 'CU-4417' } },
        { tool: 'transfer_to_human', args: { problem: 'Flat tyre' } },
      ],
    },
  };
  const top = 'function signIn(ctx, args) { ctx.customerId = args.number; }\n';
  const findings = (who: string) => findingsFor(agent(`handler(ctx, args) { ${sends(who)} }`, rest, top));
  expect(await findings('ctx.customerId')).toEqual([]);
  expect(await findings("'a customer'")).toEqual(['fact-lost customerId']);
});

test.each([{ signature: ['$state', '$args'] }, { dispatch: 'run' }, { tools: 'all' }])(
  '%j is refused beside handlers',
  async (field) => {
    const given = agent(`handler(ctx, args) { ${sends('ctx.customerId')} }`);
    expect(await findingsFor({ ...given, agent: { ...given.agent!, ...field } })).toEqual([
      expect.stringContaining(`agent.${Object.keys(field)[0]}: it does nothing beside agent.handlers`),
    ]);
  },
);
