import { describe, expect, test } from 'vitest';
import { scan } from '../../harness/commands/scan/index.js';
import { readProject } from '../../harness/frameworks/rasa/project/index.js';
import { scanProject } from '../../harness/frameworks/rasa/scan.js';
import { toSpec } from '../../harness/contract/load.js';
import { findingsOf } from '../../harness/rules/index.js';
import { agent, pick } from '../rules/source.js';
import { project } from '../support/project.js';
import { gated, gets, mantle, mantleScans, pyTool, sets } from '../support/rasa.js';

const DEAD = 'error gate-unreachable port';
const block = (step) => `:::ordered_block id=main\nsteps:\n  - ${step}\n:::`;
const gate = ({ port = '', requires = 'session.book.port', tools = [], ...skill } = {}, files = {}) => ({
  skills: { book: { front: gated('sail', requires), public: { port }, tools: [pyTool('sail'), ...tools], ...skill } },
  files,
});
const onProject = (port) => ({
  memory: { port },
  skills: { book: { front: gated('sail', 'session.project.port'), tools: [pyTool('sail')] } },
});
const button =
  'responses:\n  utter_ask:\n    - text: Where?\n      buttons:\n        - { title: Oban, payload: "set:session.book.port=Oban" }';

describe('a gate', () => {
  mantleScans({
    'with no writer': [gate(), DEAD],
    'a tool': [gate({ tools: [pyTool('pick', sets('port'))] })],
    'a tool that only clears it': [gate({ tools: [pyTool('drop', sets('port', 'None'))] }), DEAD],
    'a computed key': [
      gate({ tools: [pyTool('put(key: str)', 'context.memory.set(key, 1)')] }),
      'warning gate-unreachable port',
    ],
    'a post-write tool': [
      gate({ tools: [pyTool('run_after_setting_town', sets('port'))], private: { town: 'llm_settable: true' } }),
    ],
    'the model': [gate({ port: 'llm_settable: yes' })],
    'the model, on a project field': [onProject('llm_settable: true'), DEAD],
    'a seed': [onProject('seed: true')],
    'a set_memory step': [gate({ body: block('set_memory: { port: Oban }') })],
    'a collect step': [gate({ body: block('collect: port') })],
    'a button': [gate({}, { 'responses.yml': button })],
    'an initial value': [gate({ port: 'initial_value: Oban' })],
    'a falsy initial value': [gate({ port: 'initial_value: 0' }), DEAD],
    'a falsy initial value that satisfies it': [gate({ port: 'initial_value: 0', requires: 'session.book.port < 3' })],
    'a condition that cannot be parsed': [gate({ port: 'initial_value: 0', requires: 'len(session.book.port) > 1' })],
    'a key that must be unset': [gate({ requires: 'not session.book.port' }), 'warning key-never-written port'],
    "a skill's own": [gate({ front: 'requires: session.book.port' }), DEAD],
    "a skill's own, when another calls it": [
      { skills: { ...gate({ front: 'requires: session.book.port' }).skills, pay: { body: 'Use @skill.book.' } } },
      'warning gate-unreachable port',
    ],
    'a writer of the same name in another skill': [
      { skills: { ...gate().skills, pay: { public: { port: 'llm_settable: true' } } } },
      'error gate-unreachable book.port',
    ],
  });
});

function findingsIn(inline, { isFlat = false, spec = {}, path = undefined } = {}) {
  const { dir } = project(mantle(inline));
  const scan = scanProject(readProject(dir, dir, isFlat), dir, isFlat);
  const blank = toSpec({ agent: { framework: 'rasa', root: '..' } }, `${dir}/specs/desk.contract.ts`, dir, '');
  const none = {
    steps: [],
    writes: [],
    reads: [],
    closed: [],
    verdicts: [],
    accounts: [],
    leaks: [],
    exposures: [],
    credentials: [],
    freeTextLeaks: [],
  };
  const empty = { journey: 'trip', ...none, secretsSeen: [], secretKeys: [], wording: {}, unrecordedTurns: [] };
  return findingsOf({ scan, spec: { ...blank, ...spec }, paths: path ? [{ ...empty, ...path }] : [], wording: {} });
}

function judged(inline, options = {}) {
  return findingsIn(inline, options).map(({ severity, rule, fact }) => `${severity} ${rule} ${fact}`);
}

test.each([false, true])("a contract's start and modelSets are no writers (flat: %s)", (isFlat) => {
  const inline = gate({ tools: [pyTool('show', gets('berth'))], private: { berth: '' } });
  const spec = { start: { port: 'Oban', berth: 4 }, modelSets: ['port', 'berth'] };
  expect(judged(inline, { isFlat, spec })).toEqual([DEAD, 'warning key-never-written berth']);
});

test('flat memory has no scopes and no write-once rule', () => {
  const book = {
    private: { berth: '' },
    tools: [pyTool('pick', sets('berth'), sets('cabin'), sets('stage'), sets('stage', '2'))],
  };
  const inline = { memory: { stage: '' }, skills: { book, pay: { tools: [pyTool('charge', gets('berth'))] } } };
  expect(judged(inline)).toEqual([
    'error write-undeclared cabin',
    'error write-repeated stage',
    'error read-private berth',
  ]);
  expect(judged(inline, { isFlat: true })).toEqual([]);
});

test('hooks are a warning with a contract', () => {
  expect(judged({ skills: { book: {} }, files: { 'hooks.py': '' } })).toEqual(['warning hooks-not-run undefined']);
});

test("a run's refusal is reported only where the scan could not see it", () => {
  const put = pyTool('put(key: str)', 'context.memory.set(key, context.memory.get(key))', sets('cabin'));
  const inline = { memory: { stage: '' }, skills: { book: { private: { berth: '' } }, pay: { tools: [put] } } };
  const refused = [
    ['cabin', 'write', 'undeclared'],
    ['deck', 'write', 'undeclared'],
    ['stage', 'write', 'write-once'],
    ['berth', 'read', 'private'],
  ].map(([key, access, cause]) => ({ tool: 'put', key, access, cause }));
  expect(judged(inline, { path: { refused } })).toEqual([
    'error write-undeclared cabin',
    'warning write-undeclared deck',
    'warning write-repeated stage',
    'warning read-private berth',
  ]);
});

test('a shared write is a fact in each importer, and one site in the report', async () => {
  const skill = { front: 'import_tools: [pick]', public: { port: '' } };
  const { dir } = project(mantle({ shared: [pyTool('pick', sets('port'))], skills: { book: skill, pay: skill } }));
  const [tool] = scanProject(readProject(dir, dir), dir).tools;
  expect(tool.writes.map(({ key }) => key)).toEqual(['book.port', 'pay.port']);
  expect(tool.aliases).toEqual(['book.pick', 'pay.pick']);
  expect((await scan({ cwd: dir })).scan.tools[0].writes).toEqual([
    { key: 'port', file: 'tools/shared.py', line: 6, isFixed: true },
  ]);
});

test('each project in a folder is judged alone, and a broken one stops no other', async () => {
  const { dir } = project({
    ...mantle(gate(), 'dead'),
    ...mantle(gate({ tools: [pyTool('choose', sets('port'))] }), 'sound'),
    ...mantle(gate({}, { 'memory.yml': 'a: 1\nb: [' }), 'broken'),
    'web/agent.ts': agent(pick),
  });
  const report = await scan({ cwd: dir });
  expect(report.scan.tools.map(({ name }) => name)).toEqual(['sail', 'sail', 'choose', 'pick']);
  expect(report.findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual([
    'gate-unreachable dead/skills/book/skill.md',
  ]);
  expect(report.errors.map(({ code }) => code)).toEqual(['project-unreadable']);
});

test.each([
  ['berth', 'it is private to book, so transfer cannot read it', 'Make it public and collect it as book.berth.'],
  ['port', 'transfer never reads it', 'Collect it as book.port.'],
])("a lost fact of another skill's says how to reach it: %s", (fact, cause, fix) => {
  const inline = {
    skills: { book: { public: { port: '' }, private: { berth: '' } }, desk: { tools: [pyTool('transfer')] } },
  };
  const path = {
    handoff: {
      tool: 'transfer',
      delivered: true,
      package: {},
      bytes: 2,
      result: null,
      spoken: [],
      reads: [],
      hidden: [],
      unused: [],
    },
    verdicts: [{ id: 'where', status: 'lost', fields: [], stop: { kind: 'never-read' } }],
  };
  const findings = findingsIn(inline, { spec: { questions: { where: { ask: 'Where?', fact } } }, path });
  expect(findings.map(({ rule }) => rule)).toEqual(['fact-lost']);
  expect(findings[0].message).toContain(cause);
  expect(findings[0].message.split('\n').at(-1)).toBe(fix);
});
