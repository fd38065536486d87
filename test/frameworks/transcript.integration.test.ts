import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { frameworks } from '../../harness/frameworks/index.js';
import { check } from '../../harness/index.js';
import { agentFiles, findingsFor, listed, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';
import { AGENTS, DESK, realRunOf, sourceOf, TURNS, type Name } from './transcript-agents.js';

const contractOf = (framework: Name, source: string): Agent => ({
  agent: { framework, module: '../agent/shop.mjs' },
  tools: '',
  files: { 'agent/shop.mjs': source, 'real.mjs': realRunOf(framework) },
  backend: { [DESK]: { status: 201, json: {} } },
  journeys: { call: TURNS },
  handoff: { tool: 'transfer', package: { request: DESK } },
  // Only the customer's words carry the order, so a generated path needs words too.
  questions: { order: { ask: 'Which order?', fact: 'find(order)' } },
});

const secrets = ['verify(pin)'];
const withoutIds = (text: string) => JSON.parse(text, (key, value) => (/^id$|Id$/.test(key) ? undefined : value));

describe.each(Object.keys(AGENTS) as Name[])('%s', (name) => {
  test("a tool reads the conversation that the SDK's own loop gives it", async () => {
    const agent = contractOf(name, sourceOf(name, { isWhole: true }));
    // A PIN that the desk does not ask for would be masked in the fixture.
    const questions = { ...agent.questions, pin: { ask: 'What is your PIN?', fact: 'verify(pin)' } };
    const { dir, files, read } = project(agentFiles({ ...agent, questions }));
    expect(listed(await check({ cwd: dir, update: true }))).toEqual([]);
    const { handoff } = withoutIds(read(files().find((file) => file.endsWith('call.json'))!));
    const env = Object.assign({}, ...frameworks.map(({ telemetryOff }) => telemetryOff));
    const real = execFileSync(process.execPath, ['real.mjs'], { cwd: dir, env, encoding: 'utf8' });
    expect(handoff.package).toEqual(withoutIds(real));
  });

  test.runIf(name !== 'livekit')(
    "a customer's words after another has joined stay in their own conversation",
    async () => {
      const other = { otherCustomer: [{ customer: 'Mine is QP-9032.' }, { tool: 'find', args: { order: 'QP-9032' } }] };
      const journeys = { call: [other, TURNS[0], TURNS[1], 'transfer'] };
      const agent = contractOf(name, sourceOf(name, {}));
      expect(await findingsFor({ ...agent, journeys })).toEqual([]);
    },
  );

  test('a forwarded transcript leaks the PIN, and the twin that redacts it passes exploration', async () => {
    const leaking = { ...contractOf(name, sourceOf(name, {})), secrets };
    expect(await findingsFor(leaking)).toEqual(['secret-leaked verify(pin)']);
    const sound = contractOf(name, sourceOf(name, { clean: "text.replace(/\\d{6}/g, '***')" }));
    expect(await findingsFor({ ...sound, secrets, explore: { runs: 10 } })).toEqual([]);
  });
});

test('words that are made up for a generated path hold no credential', async () => {
  const sound = contractOf('ai-sdk', sourceOf('ai-sdk', { clean: "text.replace(/PIN is \\d+/, 'PIN is ***')" }));
  expect(await findingsFor({ ...sound, secrets, explore: { runs: 10 } })).toEqual([]);
});

test.each([
  ['text', ['secret-leaked verify(pin)']],
  ["text.replace(/\\d{6}/g, '***')", []],
])("a tool that closes over its route's messages sends %s", async (clean, findings) => {
  const route = `export async function POST(request) {
    const { messages } = await request.json();
    const said = () => messages.filter(({ role }) => role === 'user').map(({ parts }) => parts[0].text);
    const tools = toolsBy((name, inputSchema, execute) => tool({ inputSchema, execute }), said);
    return generateText({ model: 'openai/gpt-5', messages: await convertToModelMessages(messages), tools });
  }`;
  const imports = "import { convertToModelMessages, generateText, tool } from 'ai';";
  const source = sourceOf('ai-sdk', { clean }).replace(AGENTS['ai-sdk'].source, `${imports}\n${route}`);
  const contract = contractOf('ai-sdk', source);
  expect(await findingsFor({ ...contract, agent: { ...contract.agent!, export: 'POST' }, secrets })).toEqual(findings);
});

test.each([
  [
    'adk' as const,
    `import { AgentTool } from '@google/adk';
    const desk = new LlmAgent({ name: 'desk', tools: [tools.transfer] });
    export const agent = new LlmAgent({ name: 'shop', tools: [tools.find, tools.verify, new AgentTool({ agent: desk })] });`,
    { tool: 'desk', args: { request: 'Order ZK-4471' } },
  ],
  [
    'mastra' as const,
    `const agentOf = (id, more) => new Agent({ id, name: id, instructions: 'Help', model: 'openai/gpt-5', ...more });
    export const agent = agentOf('shop', { tools: { find: tools.find, verify: tools.verify },
      agents: { desk: agentOf('desk', { tools: { transfer: tools.transfer } }) } });`,
    { tool: 'agent-desk', args: { prompt: 'Order ZK-4471' } },
  ],
])("on %s, a sub-agent's tool forwards its request, and not the customer's words", async (name, agents, step) => {
  const source = sourceOf(name, {}).replace(/export const agent.*/, agents);
  const journeys = { call: TURNS.slice(2).toSpliced(-1, 0, step as never) };
  const questions = { order: { ask: 'Which order?', fact: `${step.tool}(${Object.keys(step.args)[0]})` } };
  expect(await findingsFor({ ...contractOf(name, source), journeys, questions, secrets })).toEqual([]);
});
