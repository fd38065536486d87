import { describe, expect, test } from 'vitest';
import { checkAgent, findingsFor, listed, tool, type Agent } from '../support/agent.js';
import { installed } from './support.js';

const SCHEMA = "parameters: { type: 'object', properties: { problem: { type: 'string' } }, required: ['problem'] }";
const LOST = ['fact-lost transfer_to_human(problem)'];
const UNKNOWN = ['fact-unknown transfer_to_human(problem)'];

/** An agent whose one tool has this body, and no named outlet. */
function agent(body: string, top = '', rest: Partial<Agent> = {}): Agent {
  return {
    tools: top + tool('transfer_to_human', body, SCHEMA),
    standIns: true,
    journeys: { call: [{ tool: 'transfer_to_human', args: { problem: 'Flat tyre' } }] },
    handoff: { tool: 'transfer_to_human', package: undefined },
    questions: { problem: { ask: 'What is it about?', fact: 'transfer_to_human(problem)' } },
    ...rest,
  };
}

const DESK = "import desk from 'desk-sdk';";
const sends = (text: string) => `await desk.tickets.create({ chatId: 'c-1', text: ${text} }); return 'Sent';`;

describe.each([
  [
    'a chain',
    (text) => `await desk.from('tickets').insert({ id: 'c-1', text: ${text} }).select().throwOnError().then(() => 1);`,
  ],
  ['bound SQL', (text) => `desk.prepare('UPDATE chats SET why = ? WHERE id = ?').bind(${text}, 'c-1').run();`],
  [
    'a document that is saved',
    (text) => `const row = new desk.Ticket({ chatId: 'c-1' }); row.text = ${text}; await row.save();`,
  ],
  ['a command object', (text) => `await desk.send(new desk.Publish({ chatId: 'c-1', text: ${text} }));`],
  ['a helper that is not installed', (text) => sends(`desk.escapeHtml(${text})`)],
  [
    'a builder',
    (text) => `const twiml = new desk.Voice(); twiml.enqueue().task(${text}); ${sends('twiml.toString()')}`,
  ],
  [
    'a callback',
    (text) =>
      `await new Promise((done, fail) => desk.post({ chatId: 'c-1', text: ${text} }, (error) => (error ? fail(error) : done())));`,
  ],
  [
    'an object that it was spread into',
    (text) => `await ({ ...desk, own: 1 }).tickets.create({ chatId: 'c-1', text: ${text} });`,
  ],
])('a fact goes to a stand-in through %s', (_, body) => {
  const rules = { 'handoff-undelivered': 'off', 'handoff-anonymous': 'off', 'handoff-unread': 'off' } as const;
  test('broken', async () => expect(await findingsFor(agent(body("'Help'"), DESK, { rules }))).toEqual(LOST));
  test('sound', async () => expect(await findingsFor(agent(body('args.problem'), DESK, { rules }))).toEqual([]));
});

test.each([
  [
    'is rejected',
    'try { SEND } catch { return FAILED; }',
    "await desk.tickets.create({ chatId: 'c-1', text: args.problem });",
  ],
  [
    'returns its error',
    'const { error } = SEND if (error) return FAILED;',
    "await desk.tickets.create({ chatId: 'c-1', text: args.problem });",
  ],
  [
    'throws at once',
    'try { SEND } catch { return FAILED; }',
    "desk.run('UPDATE chats SET why = ?, id = ?', args.problem, 'c-1');",
  ],
])('a stand-in fails as its caller expects: it %s', async (_, frame, send) => {
  const body = (failed: string) => `${frame.replace('SEND', send).replace('FAILED', failed)} return { ok: true };`;
  expect(await findingsFor(agent(body('{ ok: true }'), DESK))).toEqual(['handoff-undelivered']);
  expect(await findingsFor(agent(body('{ ok: false }'), DESK))).toEqual([]);
});

describe('a loss is unknown', () => {
  test.each([
    [
      'after an error that was swallowed',
      `let text = ''; try { text = null.x + args.problem; } catch {} ${sends('text')}`,
    ],
    [
      'if a guess decides it',
      `const { style } = await desk.getSettings(); ${sends("style === 'long' ? args.problem : 'Help'")}`,
    ],
    [
      'if a model retells it',
      `const { text } = await desk.chat.completions.create({ prompt: args.problem }); ${sends('text')}`,
    ],
    ['if it is left for other code', `state.pending = args.problem; ${sends("'Help'")}`],
  ])('%s', async (_, body) => {
    expect((await findingsFor(agent(body, DESK))).filter((found) => found.includes('(problem)'))).toEqual(UNKNOWN);
  });

  test('until the guess is replaced', async () => {
    const body = `const { style } = await desk.getSettings(); ${sends("style === 'long' ? args.problem : 'Help'")}`;
    const taking = (took: boolean) => agent(body, DESK, { standIns: { conditions: { "style === 'long'": took } } });
    expect(await findingsFor(taking(true))).toEqual([]);
    expect(await findingsFor(taking(false))).toEqual(LOST);
  });
});

test('a package that only computes runs, and one that connects does only if it is excepted', async () => {
  const files = {
    'node_modules/blank/index.js': "module.exports = () => '';",
    'node_modules/client/index.js': "require('node:net'); module.exports = () => '';",
  };
  const using = (name: string, standIns: Agent['standIns'] = true) =>
    agent(sends('clean(args.problem)'), `${DESK} import clean from '${name}';`, { files, standIns });
  expect(await findingsFor(using('blank'))).toEqual(LOST);
  expect(await findingsFor(using('client'))).toEqual([]);
  expect(await findingsFor(using('client', { except: ['client'] }))).toEqual(LOST);
});

test("the contract's own variables and stubs come first, and a variable keeps its default", async () => {
  const body = `const reply = await fetch(process.env.DESK + (process.env.ROUTE ?? '/tickets'), { method: 'POST', body: 'c-1 ' + args.problem });
    return { ok: reply.ok, id: (await reply.json()).id };`;
  const named = {
    env: { DESK: 'https://help.example' },
    backend: { 'POST https://help.example/tickets': { json: { id: 'T-1' } } },
    journeys: { call: [{ tool: 'transfer_to_human', args: { problem: 'Flat tyre' }, expect: { id: 'T-1' } }] },
  };
  expect(await findingsFor(agent(body, '', named))).toEqual([]);
});

test.each([
  ['a package', DESK, sends("'Help'"), 'import-failed'],
  ['a host', '', "await fetch('https://desk.example', { method: 'POST' });", 'request-unstubbed'],
  ['a file', "import key from './keys.js';", 'return key;', 'agent-unloadable'],
])('a contract that does not opt in gets no stand-in for %s', async (_, top, body, code) => {
  expect((await checkAgent(agent(body, top, { standIns: undefined }))).errors.map((error) => error.code)).toEqual([
    code,
  ]);
});

test('a file that is not there may be required in a branch that never runs, or be mocked', async () => {
  const body = "const key = args.problem ? '' : require('../keys/local.json'); return { package: args.problem + key };";
  const plain = { standIns: undefined, handoff: { tool: 'transfer_to_human' } };
  expect(await findingsFor(agent(body, '', plain))).toEqual([]);
  const mocked = {
    ...plain,
    mocks: { '../keys/local.js': './key.js' },
    files: { 'specs/key.js': "export default '';" },
  };
  expect(
    await findingsFor(agent('return { package: args.problem + key };', "import key from '../keys/local.js';", mocked)),
  ).toEqual([]);
});

test('what the agent registers in a package does not break the next run', async () => {
  const files = {
    'node_modules/orm/index.js': `const models = {};
      module.exports = { models, model(name) { if (models[name]) throw new Error('Cannot overwrite ' + name); models[name] = {}; } };`,
  };
  const plain = { standIns: undefined, handoff: { tool: 'transfer_to_human' }, files };
  const top = "import orm from 'orm'; orm.model('Ticket');";
  expect(await findingsFor(agent('return { package: args.problem };', top, plain))).toEqual([]);
});

test.each([
  [
    { transfer_to_human: 'transfer_to_human.exeute' },
    true,
    'there is no function or branch "transfer_to_human.exeute". Did you mean "transfer_to_human.execute"?',
  ],
  [{ transfer_to_human: 'transfer_to_human.execute' }, undefined, 'Add standIns: true'],
])('a mistake in agent.handlers is named: %j', async (handlers, standIns, message) => {
  const entered = { agent: { framework: 'plain', module: '../agent/tools.ts', handlers }, standIns } as const;
  expect(listed(await checkAgent(agent("return 'OK';", '', entered)))).toEqual([expect.stringContaining(message)]);
});

test('a tool that unwraps a stand-in without end is dropped from the search, and does not stop the check', async () => {
  const files = installed('plain', 'export const plain = (value) => (value.unwrap ? plain(value.unwrap()) : value);');
  const top = DESK + "import { plain } from 'plain';" + tool('search', 'return plain(await desk.search());');
  const report = await checkAgent(agent(sends('args.problem'), top, { files, explore: { runs: 6 } }));
  expect(listed(report)).toEqual([]);
  expect(report.contracts![0].exploration!.commonestDrop).toMatchObject({
    tool: 'search',
    message: 'never finished: it keeps calling unwrap on a stand-in for desk-sdk',
  });
});
