import { expect, test } from 'vitest';
import { loadFixture } from '../../harness/fixtures.js';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { agentFiles, checkAgent, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { CHARACTERS, FLOOD, keeping, messages, NESTING, refusal, sessionOf, VALUES } from './support.js';

test('a session that is not JSON is recorded as far as it can be seen', async () => {
  const body = `
    const { proxy: revoked, revoke } = Proxy.revocable({}, {});
    revoke();
    state.extra = {
      big: 10n, map: new Map([[1, 'a']]), set: new Set([2]), date: new Date(0), nan: NaN, bytes: Buffer.from('hi'),
      method() {}, symbol: Symbol(), revoked, proxy: new Proxy({ a: 1 }, {}), instance: new (class { #a; b = 2 })(),
      client: { get socket() { throw new Error('closed'); }, host: 'db' },
      sealed: { id: 3, toJSON() { throw new Error('not for JSON'); } },
      copying: { id: 4, toJSON() { return { ...this }; } },
    };
    state.extra.self = state.extra;`;
  expect((await sessionOf(project(agentFiles(keeping(body))))).extra).toEqual({
    ...{ big: '10', map: { 1: 'a' }, set: [2], date: '1970-01-01T00:00:00.000Z', nan: null, bytes: 'hi' },
    ...{ proxy: { a: 1 }, instance: { b: 2 }, client: { host: 'db' }, sealed: { id: 3 }, copying: { id: 4 } },
    self: null,
  });
});

test('objects that all refer to one another are each recorded once', async () => {
  const body = `
    const parts = Array.from({ length: 20 }, (_, id) => ({ id }));
    for (const part of parts) part.peers = parts;
    state.extra = parts[0];`;
  expect(JSON.stringify(await sessionOf(project(agentFiles(keeping(body))))).match(/"id"/g)).toHaveLength(20);
});

test.each([
  ['deep nesting', 'state.extra = Array(1e5).fill().reduce((a) => ({ a }), 1)', `session that ${NESTING}, at extra.a`],
  [
    'shared parts',
    'state.extra = Array(50).fill().reduce((a) => ({ a, b: a }), 1)',
    `session that ${VALUES}, at extra`,
  ],
  ['a long list', 'state.extra = Array(1e5).fill(1)', `session that ${VALUES}, at extra`],
  ['an empty list of great length', 'return new Array(1e9)', `result that ${VALUES}`],
  ['a 50 MB text', "return { page: 'a'.repeat(5e7) }", `result that ${CHARACTERS}, at page`],
  ['no end of messages', "for (;;) send('Hello')", FLOOD],
  ['a flood whose error is caught', "try { for (;;) send('Hello'); } catch {}", FLOOD],
])('a tool that gives %s is refused', async (_, body, cause) => {
  expect(messages(await checkAgent(keeping(body)))).toEqual(refusal(cause));
});

test('a secret is found at the deepest level that is allowed', async () => {
  const agent = keeping('', { secrets: ['pin'] });
  agent.tools =
    tool('load', "state.name = args.name; state.pin = '739154'") +
    tool('transfer', 'return { package: { name: state.name, a: Array(190).fill().reduce((a) => [a], state.pin) } }');
  expect(listed(await checkAgent(agent))).toEqual(['secret-leaked pin']);
});

test('JSON with no end of nesting inside a text is taken as text', async () => {
  const agent = keeping('');
  agent.tools = agent.tools.replace(
    '{ name: state.name }',
    "{ name: state.name, a: '['.repeat(3e4) + ']'.repeat(3e4) }",
  );
  expect(listed(await checkAgent(agent))).toEqual([]);
});

test('a table of 4,000 values, with one in every row, is followed into the package', async () => {
  const agent = keeping("state.rows = Array.from({ length: 2000 }, (_, at) => ({ id: 'row' + at, unit: 'EURO' }))");
  agent.tools = agent.tools.replace('{ name: state.name }', '{ ...state }');
  expect(listed(await checkAgent(agent))).toEqual([]);
});

test('a flood on standard output and error goes nowhere', () => {
  const body = "for (const stream of [process.stdout, process.stderr]) stream.write('noise\\n'.repeat(2e6))";
  const { status, stdout, stderr } = project(agentFiles(keeping(body))).cli(['check', '--json']);
  expect([status, JSON.parse(stdout).findings, stderr]).toEqual([0, [], '']);
});

test.each(['__proto__', 'constructor', 'toString'])('%s is a name like any other', async (key) => {
  // Only data may have the first of these names.
  const id = key === '__proto__' ? 'valueOf' : key;
  const files = (sent: string) => {
    const made = agentFiles({
      tools:
        tool(
          'load',
          `memory.set('${key}', args['${key}']); state.row = await (await fetch('https://db.example/')).json()`,
        ) + tool('transfer', `return { package: { ['${key}']: ${sent}, row: state.row, first: state.first } }`),
      start: { first: { [key]: 'gold' } },
      backend: { 'GET https://db.example/': { json: { [key]: { town: 'Lisbon' } } } },
      journeys: { [id]: [{ tool: 'load', args: { [key]: 'Ada Obi' } }, 'transfer'] },
      questions: { [id]: { ask: 'Can I take your name?', fact: key } },
      wording: { [id]: { spoken: 'before', source: { text: 'They will have your name.' }, promises: [id] } },
      explore: { runs: 10 },
    });
    const contract = made['specs/desk.contract.ts'].replaceAll('"__proto__":', '["__proto__"]:');
    return { ...made, 'specs/desk.contract.ts': contract };
  };
  const { dir: cwd, write } = project(files(`memory.get('${key}')`));
  expect(listed(await approve({ cwd }))).toEqual([]);
  await check({ cwd, update: true });
  expect(listed(await check({ cwd }))).toEqual([]);
  expect(JSON.stringify(loadFixture('desk', id, { cwd }).handoff.package)).toBe(
    JSON.stringify({ [key]: 'Ada Obi', row: { [key]: { town: 'Lisbon' } }, first: { [key]: 'gold' } }),
  );
  write(files("'unknown'"));
  expect(listed(await check({ cwd, update: true }))).toEqual([`fact-lost ${key}`, `promise-too-wide ${key}`]);
});
