import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { conditionOf } from '../../harness/frameworks/abl/project/condition.js';
import { parseAgents, readProject } from '../../harness/frameworks/abl/project/index.js';
import { project } from '../support/project.js';
import { TEXT, YAML } from './samples.js';

const agentsIn = (source) => parseAgents(source, 'a.abl').agents;
const agent = (body) => agentsIn(`AGENT: Desk\n${body}`)[0];
const route = (keys) => agent(`HANDOFF:\n  - TO: Tyres\n${keys.replace(/^/gm, '    ')}`).handoffs[0];
const texts = (list) => list.map(({ text }) => text);
const targets = ({ handoffs }) => handoffs.map(({ to }) => to.text);

/** What an agent means, without its lines and its raw text. */
const meaning = (source) =>
  JSON.parse(
    JSON.stringify(agentsIn(source), (key, value) => {
      if (['line', 'node', 'sections', 'dialect'].includes(key)) return undefined;
      return value && /^(when|enabledWhen)$/.test(key) ? conditionOf(value) : value;
    }),
  );

describe('a file', () => {
  test('keeps lines and raw text', () => {
    const [{ name, isSupervisor, handoffs, delegates }] = agentsIn(TEXT);
    expect([name, isSupervisor]).toEqual(['Garage', true]);
    expect(handoffs[0]).toMatchObject({
      ...{
        line: 15,
        priority: 1,
        returns: true,
        when: { line: 16, raw: 'intent.category == "tyres" AND plate IS SET' },
      },
      ...{ passes: [{ text: 'plate', line: 20 }, { text: 'contact' }], history: { strategy: { last: 4 } } },
      maps: [{ text: 'fee', value: 'tyre_fee', line: 28 }],
    });
    expect(delegates).toMatchObject([{ to: { text: 'Pricing' }, passes: [{ text: 'car', source: 'plate' }] }]);
  });

  test.each(
    Object.entries({
      'the YAML dialect': YAML,
      'a tab for two spaces': TEXT.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
      'a tab for four spaces': TEXT.replace(/^( {4})+/gm, (indent) => '\t'.repeat(indent.length / 4)),
      'a tab after each colon': TEXT.replaceAll(': ', ':\t'),
      'three-space indents': TEXT.replace(/^( {2})+/gm, (indent) => ' '.repeat(indent.length * 1.5)),
      'lists in the margin': TEXT.replace(/(?<=HANDOFF:)[^]*(?=DELEGATE)/, (list) => list.replace(/^ {2}/gm, '')),
      'trailing spaces and blank lines': TEXT.replaceAll('\n', '  \n \n'),
      comments: `// ====\n${TEXT.replaceAll('\n', '\n# TO: Nobody\n  // note\n')}`,
      'no final newline': TEXT.trimEnd(),
      'an unknown section': TEXT.replace('DELEGATE:', 'WEATHER:\n  - TO: Nobody\n  SET: sky = 1\nDELEGATE:'),
      'a list of destinations': `${TEXT}DESTINATIONS:\n  - Valet\n`,
      'a goal on the next line': TEXT.replace('GOAL: ', 'GOAL:\n  '),
      'blocks that look like code': `${TEXT}INSTRUCTIONS:\n  - text: |\n      ## Rules\n      HANDOFF: Nobody\nON_START:\n  RESPOND: |\n    CRITICAL: hello\n# margin\n    SET done = true\n`,
    }),
  )('means the same with %s', (_, source) => {
    expect(meaning(source)).toEqual(meaning(TEXT));
  });

  test.each([
    ['a byte order mark and CRLF', Buffer.from(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ])('is the same with %s', (_, bytes) => {
    const { dir } = project({ 'a.abl': '' });
    writeFileSync(join(dir, 'a.abl'), bytes);
    expect(readProject(dir, dir).agents).toEqual(agentsIn(TEXT));
  });

  test('may hold several agents, or none', () => {
    expect(agentsIn('VERSION: "1"\nAGENT: A\nGOAL: a\nSUPERVISOR: B').map(({ name }) => name)).toEqual(['A', 'B']);
    expect(agentsIn('TOOLS:\n  quote() -> string')).toEqual([]);
    expect(agentsIn('BEHAVIOR_PROFILE: Calm')).toEqual([]);
  });
});

describe('a damaged line', () => {
  test.each([
    '<<<<<<< HEAD',
    '  ???',
    '    WHEN x',
    'SUMMARY: "In the margin"',
    '    SUMMARY: "Not closed',
    '    PASS: [a, b',
  ])('%j costs only itself', (line) => {
    const found = agent(`HANDOFF:\n  - TO: A\n${line}\n    RETURN: true\n  - TO: B\nGATHER:\n  plate:`);
    expect([targets(found), found.handoffs[0].returns, found.gathers.length]).toEqual([['A', 'B'], true, 1]);
  });

  test('may be a header with no colon', () => {
    expect(targets(agent('GATHER:\n  plate:\nHANDOFF\n  - TO: A'))).toEqual(['A']);
  });

  test('is reported in YAML, and the rest is read', () => {
    const { agents, errors } = parseAgents('agent: A\nhandoff:\n  - to: B\ngoal: a: b\n', 'a.agent.yaml');
    expect([targets(agents[0]), errors.map(({ line }) => line)]).toEqual([['B'], [4]]);
  });
});

describe('a route', () => {
  test.each([
    'PASS: [a, b]',
    'pass: a, b',
    'PASS:\n  - a\n\n  - "b"',
    'PASS: [a,\n  b\n]',
    'CONTEXT:\n  pass:\n  - a\n  - b',
    'WHEN: true\n    PASS: [a, b] # both',
  ])('passes with %j', (keys) => {
    expect(texts(route(keys).passes)).toEqual(['a', 'b']);
  });

  test.each([
    ['CONTEXT:\n  PASS: [a]', { passes: [] }],
    ['CONTEXT:\n  pass: [a]\n     history: none', { history: { strategy: 'none' } }],
    ['CONTEXT:\n  summary: |\n    One\n    Two', { summary: { text: 'One\nTwo' } }],
    [
      'CONTEXT:\n  set:\n    a: 1\n    b = "x"',
      {
        sets: [
          { text: 'a', value: '1' },
          { text: 'b', value: '"x"' },
        ],
      },
    ],
    ['RESPOND: null\nEXPECT_RETURN: true', { returns: true }],
    ['RETURN: True', { returns: false }],
    ['ON_RETURN:\n  HANDLER: wrap\n  MAP: {a: b, c: d}', { maps: [{ value: 'b' }, { value: 'd' }] }],
    ['MAP:\n  a: b', { maps: [{ text: 'a', value: 'b' }] }],
    ['ENDPOINT: https://bay.example', { isRemote: true }],
    ['REMOTE:\n  PROTOCOL: a2a', { isRemote: true }],
    ['LOCATION: local', { isRemote: false }],
    ['WHEN: a == 1\n  AND b == "#2"\nRETURN: true', { when: { raw: 'a == 1 AND b == "#2"' }, returns: true }],
    ['WHEN: >-\n  a == 1\n  OR b', { when: { raw: 'a == 1 OR b' } }],
  ])('reads %j', (keys, expected) => {
    expect(route(keys)).toMatchObject(expected);
  });

  test('is also taken from flows, hooks and constraints, and not from what is said', () => {
    const { jumps } = agent(
      'FLOW:\n  handoff:\n    RESPOND: "HANDOFF failed"\n    DO:\n      - HANDOFF: A\nON_ERROR:\n  timeout:\n    THEN: HANDOFF B\nCONSTRAINTS:\n  - REQUIRE paid\n    ON_FAIL: HANDOFF C\nON_START:\n  DELEGATE: D',
    );
    expect(texts(jumps)).toEqual(['A', 'B', 'C', 'D']);
  });
});

describe('a variable', () => {
  const step = (lines) => `FLOW:\n  ask:\n${lines.replace(/^/gm, '    ')}`;

  test.each([
    ['GATHER:\n  a:\n  b:\n    hints: [x]', 'a b'],
    ['GATHER:\n  a:\n    REQUIRED: false\n  b:\n    default: 2\n  c:\n    prompt_mode: extract_only', 'a? b? c?'],
    [step('GATHER:\n  - a\n  - b: required\n  - c: optional\n  - d:\n      type: date\n  STRATEGY: llm'), 'a b c? d'],
    [step('GATHER:\n  a: default=2\n  PROMPT: "Go on"'), 'a?'],
    [step('GATHER: a, b'), 'a b'],
    [step('GATHER: [a, b]'), 'a b'],
    [step('gather:\n  prompt: "Go on"\n  fields:\n    - name: a\n    - name'), 'a name'],
    [`GATHER:\n  a:\n    required: false\n${step('GATHER: a')}`, 'a? a?'],
    ['FLOW:\n  entry_point: gather\ngather:\n  GATHER: a\n  THEN: COMPLETE', 'a'],
  ])('is gathered by %j', (body, expected) => {
    expect(
      agent(body)
        .gathers.map(({ name, isAsked }) => name + (isAsked ? '' : '?'))
        .join(' '),
    ).toBe(expected);
  });

  test.each([
    [
      'MEMORY:\n  session:\n    - a\n      TYPE: string\n    - name: b\n      initial_value: null\n    - c\n      INITIAL: 0',
      'a:declared b:declared c:written',
    ],
    [
      'MEMORY:\n  session:\n    a:\n      type: string\n  persistent:\n    - user.b\n    - PATH: user.c',
      'a:declared user.b:declared user.c:declared',
    ],
    [
      'MEMORY:\n  remember:\n    - WHEN: a\n      STORE: a -> user.a\n  recall:\n    - PATHS: [user.b]',
      'user.a:written user.b:written',
    ],
    [step('SET: a = 1\nDO:\n  - SET: b = a\nSET:\n  c = 1\n  d: 2'), 'a:written b:written c:written d:written'],
    [
      step('CALL: quote(id: id)\n  AS: a\n  ON_SUCCESS:\n    SET: b = a.fee\nIF: b\nTHEN: x\nELSE:\nTHEN: y'),
      'a:written b:written',
    ],
    [step('TRANSFORM: list\n  INTO: a\nRESPOND: "{{a | json}}"'), 'a:written'],
    [
      'TOOLS:\n  quote(id?: string, n: string = "") -> {fee: number}\n    on_result:\n      set:\n        a = result.fee',
      'last_quote_result:weak fee:weak a:written',
    ],
    ['TOOLS:\n  quote(\n    id: string\n  ) -> {\n    fee: number\n  }', 'last_quote_result:weak fee:weak'],
    [
      'GOAL: a\n TOOLS:\n  - name: quote\n    on_result:\n      a: result.fee\n    on_success:\n      - SET b = true',
      'last_quote_result:weak a:weak b:weak',
    ],
    [
      'HANDOFF:\n  - TO: A\n    ON_RETURN:\n      MAP: {x: a}\n  - TO: B\n    RETURN: true\n    ON_RETURN:\n      MAP: {x: b}',
      'b:written',
    ],
    [
      'DELEGATE:\n  - TO: A\n    RETURNS: {x: a, y: number}\n  - AGENT: B\n    USE_RESULT: b',
      'a:written delegate_result:written b:written',
    ],
    [
      'ESCALATE:\n  triggers:\n    - WHEN: x\n      SET: a = 1\nCOMPLETE:\n  - WHEN: "a == 1"\n    SET: b = 2',
      'a:written b:written',
    ],
  ])('has a source in %j', (body, expected) => {
    expect(
      agent(body)
        .sources.map(({ name, grade }) => `${name}:${grade}`)
        .join(' '),
    ).toBe(expected);
  });
});

describe('a condition', () => {
  const kindOf = (raw) => {
    const condition = conditionOf(route(`WHEN: ${raw}`).when!);
    return condition.kind === 'expression' ? condition.expression.kind : condition.kind;
  };

  test.each([
    ['a OR b AND c', 'or'],
    ['(a || b) && !c', 'and'],
    ['NOT a == 1', 'not'],
    ['bay is SET', 'set'],
    ['a NOT IN ["x", 2]', 'compare'],
    ['input.contains("tow")', 'call'],
    ['abl.upper(a[0].b) startsWith "A"', 'compare'],
    ['a is_number', 'call'],
    [Array(40).fill('input contains "tow"').join(' OR '), 'or'],
    ['"a == 1"', 'compare'],
    ['a + 1 > 2', 'unknown'],
    ['"The driver is stuck"', 'prose'],
    ['|\n  The driver\n  is stuck', 'prose'],
    ["The driver's car is stuck", 'bare-prose'],
    ['', 'empty'],
  ])('reads %j', (raw, kind) => {
    expect(kindOf(raw)).toBe(kind);
  });
});
