import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import completeContract from '../../harness/frameworks/rasa/contract.js';
import { holds, neededKeys, parseCondition } from '../../harness/frameworks/rasa/project/condition.js';
import { readProject } from '../../harness/frameworks/rasa/project/index.js';
import { versionOf } from '../../harness/frameworks/rasa/project/version.js';
import { toSpec } from '../../harness/contract/load.js';
import { project } from '../support/project.js';
import { gated, mantle, pyTool } from '../support/rasa.js';

describe('a condition', () => {
  test.each([
    ['session.s.unset == False', false],
    ['not session.s.unset', true],
    ["memory.s.port == 'Oban' and session.s.count >= 2", true],
    ['session.s.port or session.s.unset and False', true],
    ['not session.s.count == 3', true],
    ['session.s.port not in ("Mull", "Skye")', true],
    ['session.s.unset is not None', false],
    ['session.s.unset > 0', false],
  ])('%s is %s', (text, expected) => {
    expect(holds(parseCondition(text), (key) => ({ 's.port': 'Oban', 's.count': 2 })[key])).toBe(expected);
  });

  test.each([
    ...['', 'port', 'len(session.s.port)', '(session.s.port', 'session.s.port and', '1 < session.s.port < 3'].map(
      (text) => [text, undefined],
    ),
    ['session.s.port or len(session.s.port) > 2', undefined],
    ['session.s.unset and len(session.s.port) > 2', false],
    ['not (session.s.port or f(1, 2))', false],
    ['session.s.unset and 1 if session.s.port else 2', undefined],
    ['session.s.unset == "a\\" and \\"b"', undefined],
    ['agent.tool_timeout > 5 and session.s.port', true],
    ['agent.tool_timeout > 50', false],
    ['agent.language == "en"', undefined],
  ])('with what may be unknown, "%s" is %s', (text, expected) => {
    expect(holds(parseCondition(text, { 'agent.tool_timeout': 30 }), (key) => ({ 's.port': 'Oban' })[key])).toBe(
      expected,
    );
  });

  test('means what its tree means, and never holds while a needed key is unset', () => {
    const key = fc.constantFrom('a', 'b', 'c');
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 4 },
        key.map((name) => [`session.s.${name}`, (state) => Boolean(state[name])]),
        key.map((name) => [`session.s.${name} != 1`, (state) => state[name] !== 1]),
        tie('tree').map(([text, means]) => [`not (${text})`, (state) => !means(state)]),
        fc
          .tuple(tie('tree'), fc.constantFrom('and', 'or'), tie('tree'))
          .map(([[a, left], word, [b, right]]) => [
            `(${a}) ${word} (${b})`,
            (state) => (word === 'and' ? left(state) && right(state) : left(state) || right(state)),
          ]),
      ),
    }));
    const states = fc.dictionary(key, fc.constantFrom(0, 1, 2, '', 'x'));
    const agrees = fc.property(tree, states, ([text, means], state) => {
      const condition = parseCondition(text);
      expect(holds(condition, (name) => state[name.slice(2)])).toBe(means(state));
      if (means(state)) expect(neededKeys(condition).filter((name) => !(name.slice(2) in state))).toEqual([]);
    });
    fc.assert(agrees, { seed: 1, numRuns: 500 });
  });
});

test.each([
  [{ 'requirements.txt': 'rasa-pro==3.20.0.dev3' }, '3.20.0.dev3', false],
  [{ 'requirements.txt': '# rasa-pro==3.1.0\nrasa-pro[full] == 3.20.0.dev4' }, '3.20.0.dev4', true],
  [{ 'pyproject.toml': 'dependencies = ["rasa-pro==3.20.0"]' }, '3.20.0', true],
  [{ 'pyproject.toml': 'rasa-pro = "^3.21"' }, '3.21', true],
  [{ 'requirements.txt': 'rasa-pro>=3.19' }, '3.19', undefined],
  [{ 'requirements.txt': 'rasa-pro>=3.19', 'uv.lock': 'name = "rasa-pro"\nversion = "3.22.1"' }, '3.22.1', true],
  [{}, undefined, undefined],
])('the version in %j', (files, pin, isWriteOnce) => {
  expect(versionOf(project(files).dir)).toEqual({ pin, isWriteOnce });
});

const book = {
  public: { port: 'llm_settable: true' },
  private: { berth: '' },
  front: gated('sail', 'session.book.port'),
  tools: [pyTool('sail')],
};
const ferry = { memory: { member: '' }, skills: { book, pay: { public: { port: '' } } } };

test.each([
  ['flat', {}],
  ['nested', { 'memory.yml': 'schema:\n  public:\n    member: { type: text }' }],
])('a %s root memory.yml', (_, files) => {
  const { dir } = project(mantle({ ...ferry, files }));
  expect(readProject(dir, dir).fields.map(({ scope, fact, isPrivate }) => [scope, fact, isPrivate])).toEqual([
    ['project', 'member', false],
    ['book', 'book.port', false],
    ['book', 'berth', true],
    ['pay', 'pay.port', false],
  ]);
});

test('files saved on Windows read the same', () => {
  const files = mantle(ferry);
  const saved = Object.entries(files).map(([name, text]) => [
    name,
    Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  ]);
  const read = ({ dir }) => JSON.stringify(readProject(dir, dir)).replaceAll(dir, '');
  expect(read(project(Object.fromEntries(saved)))).toBe(read(project(files)));
});

test.each([
  ['memory.yml', 'a: { type: text }\nb: c: d\n', 2],
  ['skills/book/skill.md', '---\nname: book\ndescription: a: b\n---\n', 3],
  ['skills/book/skill.md', '---\nname: book\n---\n:::ordered_block id=a\nsteps:\n  - id: a: b\n:::\n', 6],
])('bad YAML in %s is exit 2, with its line', (file, text, line) => {
  const { status, stderr } = project(mantle({ ...ferry, files: { [file]: text } })).cli(['scan']);
  expect(stderr).toContain(`${file}:${line} cannot be read`);
  expect(status).toBe(2);
});

describe('a name in a contract', () => {
  function completed(more, memory = 'scoped') {
    const { dir } = project(mantle(ferry));
    const mistakes = [];
    const spec = {
      ...toSpec({ agent: { framework: 'rasa', root: '.', memory } }, `${dir}/desk.contract.ts`, dir, ''),
      ...more,
    };
    return { ...completeContract(spec, dir, mistakes), mistakes };
  }

  test('becomes the fact, with or without its scope', () => {
    const start = { 'session.project.member': 1, 'book.berth': 2, 'pay.port': 3 };
    expect(completed({ start })).toMatchObject({
      start: { member: 1, berth: 2, 'pay.port': 3 },
      modelSets: ['book.port'],
      mistakes: [],
    });
  });

  test('must say which scope it means, unless it may mean all', () => {
    expect(completed({ start: { port: 1 }, secrets: ['port'] })).toMatchObject({
      secrets: ['book.port', 'pay.port'],
      mistakes: ['start: more than one scope has "port". Write book.port or pay.port.'],
    });
  });

  test('is bare in flat memory', () => {
    expect(completed({ start: { 'pay.port': 1 }, secrets: ['port'] }, 'flat')).toMatchObject({
      start: { port: 1 },
      secrets: ['port'],
      mistakes: [],
    });
  });
});
