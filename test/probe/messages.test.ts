import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { agentFiles, listed, tool, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';

const SECRET = '581937';

function bank(verify: string, args: object, more: Partial<Agent> = {}, expected?: object) {
  return agentFiles({
    tools:
      tool('verify', `${verify}; state.name = args.name; state.pin = args.code;`) +
      tool('transfer', 'return { package: { name: state.name } };'),
    journeys: { usual: [{ tool: 'verify', args: { name: 'Noor', ...args }, expect: expected }, 'transfer'] },
    questions: { name: { ask: 'Your name?', fact: 'name' } },
    secrets: ['pin'],
    ...more,
  });
}

async function shownFor(files: Record<string, string | Buffer>, hidden = SECRET) {
  const report = await check({ cwd: project(files).dir });
  expect(JSON.stringify(report)).not.toContain(hidden);
  return listed(report).join('\n');
}

test.each([
  [
    'sends it to an address with no stub',
    bank(`await fetch('https://auth.example/billing/' + args.code)`, { code: SECRET, topic: 'billing' }),
    "sent 'GET https://auth.example/billing/000000', which has no reply.",
  ],
  [
    'throws it',
    bank(`throw new Error('No ' + args.code.split('').join('-'))`, { code: SECRET }),
    'threw: No 0-0-0-0-0-0',
  ],
  ['throws the stored one', bank(`throw new Error('It is ${SECRET}')`, { code: '1' }), 'threw: It is 000000'],
  [
    'returns it, and misses its expect',
    bank(`return { status: 'locked', pin: '${SECRET}' }`, { code: '1' }, {}, { status: 'ok' }),
    'was expected to return {"status":"ok"}, and returned {"status":"locked","pin":"000000"}',
  ],
  [
    'throws a credential that the contract does not declare',
    bank(`throw new Error('No ' + args.password)`, { password: SECRET }, { secrets: [] }),
    'threw: No 000000',
  ],
  [
    'cannot be loaded',
    {
      ...bank('', {}, { env: { API_KEY: SECRET }, secrets: [] }),
      'agent/tools.ts': `throw new Error('Bad key ' + process.env.API_KEY)`,
    },
    'threw: Bad key 000000',
  ],
])('a secret that has not reached its key is masked when the tool %s', async (_, files, message) => {
  expect(await shownFor(files)).toContain(message);
});

test('so is one that is a word, and the stub that is advised has no part of it', async () => {
  const files = bank(`await fetch('https://auth.example/check/' + args.code)`, { code: 'Marigold' });
  expect(await shownFor(files, 'Marigold')).toContain("backend: { 'GET https://auth.example/check/*': {");
});

test.each([
  ['specs/desk.contract.ts', `export default { start: { pin '${SECRET}' } }`, 'Expected "}" but found a string'],
  ['specs/desk.contract.ts', `export default { start: { pin: 1 ${SECRET} } }`, 'Expected "}" but found a number'],
  [
    'specs/desk.contract.ts',
    `export default { agent: { module: '' },\nstart: { pwd: x${SECRET} } }`,
    'a value on line 2 is a name',
  ],
  [
    'specs/desk.contract.ts',
    `export default { agent: { module: '' }, start: JSON.parse('{"pin":x${SECRET}}') }`,
    'not valid JSON',
  ],
  ['agent/tools.ts', `const PINS = { noor "${SECRET}" };`, 'Expected "}" but found a string (agent/tools.ts:1)'],
  ['agent/tools.ts', `const word = open x${SECRET};`, 'Expected ";" but found a word (agent/tools.ts:1)'],
])('a mistake in %s is told without the value beside it: %s', async (file, source, message) => {
  expect(await shownFor({ ...bank('', { code: '1' }), [file]: source })).toContain(message);
});

test.each([
  ['keeps its name', 'pin'],
  ['is renamed too', 'word'],
])("a stale fixture's diff masks an old value of a key that is now secret and %s", async (_, old) => {
  const agent = (key: string, code: string, contract: Partial<Agent>): Agent => ({
    tools:
      tool('verify', `state.name = args.name; state.${key} = args.code; state.log = ['checked ' + args.code];`) +
      tool('transfer', 'return { package: { name: state.name } };'),
    journeys: {
      usual: [
        { customer: `It is ${code}.` },
        { tool: 'verify', args: { name: code === SECRET ? 'Noor' : 'Ines', code } },
        'transfer',
      ],
    },
    questions: { name: { ask: 'Your name?', fact: 'name' } },
    ...contract,
  });
  const { dir: cwd, write } = project(
    agentFiles(agent(old, SECRET, { internal: { [old]: 'Not needed.', log: 'Not needed.' } })),
  );
  await check({ cwd });
  write(agentFiles(agent('pin', '204816', { secrets: ['pin'], internal: { log: 'Not needed.' } })));
  const report = await check({ cwd });
  expect(listed(report)).toEqual(['fixture-stale']);
  expect(JSON.stringify(report)).not.toMatch(/581937|204816/);
  expect(report.findings[0].message).toContain(`session.${old}: "000000"   (masked here, and not in the file)`);
  expect(report.findings[0].message).toMatch(/session.name: "Noor"\n\+ +session.name: "Ines"/);
});
