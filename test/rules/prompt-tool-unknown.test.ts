import { expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import { findingsOf } from '../../harness/rules/index.js';
import { agentFiles, listed, tool as plainTool } from '../support/agent.js';
import { project } from '../support/project.js';
import { scanProject } from '../scan/project.js';
import { agent, transfer } from './source.js';

const FOUND = 'prompt-tool-unknown escalate_to_human';
const WRONG = 'If the customer is upset, call `escalate_to_human`.';
const RIGHT = WRONG.replace('escalate', 'transfer');

const desk = (prompt: string, options = 'tools: [transfer_to_human]', ...more: string[]) =>
  agent(
    `import { Agent } from '@openai/agents';`,
    transfer(`return 'One moment.';`),
    ...more,
    `export const desk = new Agent({ name: 'Desk', instructions: ${JSON.stringify(prompt)}, ${options} });`,
  );
const withTool = (entry: string, ...more: string[]) => desk(WRONG, `tools: [transfer_to_human, ${entry}]`, ...more);

function found(...source: Parameters<typeof scanProject>) {
  return findingsOf({ scan: scanProject(...source) }).map(({ rule, fact }) => `${rule} ${fact}`);
}

test.each([
  WRONG,
  'When in doubt, use the escalate_to_human tool.',
  "Trigger the 'escalate_to_human' tool call at once.",
  'You are a clerk. Invoke escalate_to_human(reason) when you are stuck.',
  'If the caller is not happy, call **escalate_to_human** immediately.',
])('an order is found, and not with the right name: %s', (prompt) => {
  expect(found(desk(prompt))).toEqual([FOUND]);
  expect(found(desk(prompt.replace('escalate', 'transfer')))).toEqual([]);
});

test.each([
  'If the customer is upset, call transferToHuman.',
  'If the customer is upset, never call `escalate_to_human`.',
  'You are a clerk. Never:\n- argue\n- call `escalate_to_human`',
  'If the customer is upset, call `escalate_to_human` if it is available.',
  'Tell the customer to call `get_rates` from their own code.',
  'The customer can call `get_rates`.',
  'If the customer asks, use `order_number` to find it.',
  'If the customer asks, call the `get_rates` endpoint.',
  'If the customer asks, call `transfer_to_{team}` or call `get_*`.',
  'If the customer asks, show this:\n```\ncall get_rates\n```',
  'Be sure to call `initClient()` first.',
])('this is no order to call a missing tool: %s', (prompt) => {
  expect(found(desk(prompt))).toEqual([]);
});

test.each(
  Object.entries({
    'an MCP server': desk(WRONG, 'tools: [transfer_to_human], mcpServers: []'),
    'a hosted tool': withTool(`{ type: 'web_search' }`),
    "a package's tool": withTool('...extra', `import { kit } from 'crm'; const extra = kit();`),
    'tools that are fetched': withTool('...(await load())', `const load = async () => (await fetch('/t')).json();`),
    'tools from a caller': desk(WRONG, undefined, 'export const make = (more) => new Agent({ tools: more });'),
    'a computed name': withTool('{ name: `${verb}_to_human`, description: "" }'),
    'an unknown SDK': desk(WRONG, undefined, `import { deep } from 'deep'; deep({ tools: [] });`),
    'a name in a schema': withTool(`{ type: 'function', function: { name: 'escalate_to_human' } }`),
    'a name as a key': desk(WRONG, 'tools: { escalate_to_human: transfer_to_human }'),
  }),
)('the tool may be there with %s', (_, source) => {
  expect(found(source)).toEqual([]);
});

test("a tool from one of the project's own modules leaves the list complete", () => {
  const hours = agent(`export const hours = () => tool({ name: 'hours', execute() {} });`);
  expect(found({ 'agent.ts': withTool('hours()', `import { hours } from './hours.js';`), 'hours.ts': hours })).toEqual([
    FOUND,
  ]);
});

test('a list that is a parameter is what its callers pass', () => {
  const passing = (list: string) =>
    desk(
      WRONG,
      undefined,
      `import { kit } from 'crm'; const make = (more) => new Agent({ tools: more }); make(${list});`,
    );
  expect(found(passing('[transfer_to_human]'))).toEqual([FOUND]);
  expect(found(passing('kit'))).toEqual([]);
});

test('a handoff is a tool', () => {
  const routed = (name: string) =>
    desk('If the customer owes money, call transfer_to_billing.', `handoffs: [new Agent({ name: '${name}' })]`);
  expect(found(routed('Accounts'))).toEqual(['prompt-tool-unknown transfer_to_billing']);
  expect(found(routed('Billing'))).toEqual([]);
});

test("a prompt file that has nothing to do with the tools is another program's", () => {
  const beside = (text: string) => found({ 'agent.ts': desk(RIGHT), 'prompts/other.md': text });
  expect(beside(WRONG)).toEqual([FOUND]);
  expect(beside('You are a reviewer. Use the `read_file` tool.')).toEqual([]);
});

test('says it once, at its line in the source, with the likely tool', () => {
  const prompt = `export const prompt = 'You are a clerk.\\n\\n\\n' +\n  '${WRONG} ${WRONG}';`;
  const findings = findingsOf({ scan: scanProject(agent(transfer(`return 'One moment.';`), prompt)) });
  expect(findings.map(({ severity, file, line, message }) => `${severity} ${file}:${line}\n${message}`)).toEqual([
    [
      'warning agent.ts:4',
      'The prompt tells the model to call escalate_to_human, but the agent has no such tool. The customer may get an error, or be told of something that was never done.',
      'likely   transfer_to_human',
      'Write transfer_to_human in the prompt, or give the agent a tool named escalate_to_human.',
    ].join('\n'),
  ]);
});

test.each([
  [`import text from './prompts/system.md?raw';`, [FOUND]],
  [`import text from '@/prompts/system.md';`, [FOUND]],
  [`readFileSync(join(here, 'prompts', 'system.md'));`, [FOUND]],
  ['readFileSync(`${folder}/system.md`);', [FOUND]],
  [`readFileSync(join(root, 'sales', 'prompts', 'system.md'));`, ['prompt-tool-unknown fetch_a_human']],
  [`readFileSync('./notes/system.md');`, []],
  ['', []],
])("an agent's modules bring only the prompt file that they name: %s", (line, finds) => {
  const files = {
    'desk/agent.ts': desk(RIGHT, undefined, line),
    'desk/prompts/system.md': WRONG,
    'sales/prompts/system.md': WRONG.replace('escalate_to', 'fetch_a'),
  };
  expect(found(files, { entries: ['desk/agent.ts'] })).toEqual(finds);
});

test('a check reads the prompt file, knows the loaded tools, and sees an edit through the cache', async () => {
  const { dir, write } = project(
    agentFiles({
      tools: `export const promptFile = 'prompts/system.md';
        ${plainTool('transfer', `return { package: { line: 'North' } };`)}
        export const late = { name: ['page', 'a', 'human'].join('_'), execute() {} };`,
      journeys: { call: ['transfer'] },
      files: { 'prompts/system.md': WRONG },
    }),
  );
  expect(listed(await check({ cwd: dir, update: true }))).toEqual([FOUND]);
  write({ 'prompts/system.md': WRONG.replace('escalate_to', 'page_a') });
  expect(listed(await check({ cwd: dir }))).toEqual([]);
});
