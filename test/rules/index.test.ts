import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { frameworks } from '../../harness/frameworks/index.js';
import { formatFindings } from '../../harness/report/findings.js';
import { rules } from '../../harness/rules/all.js';
import { checkSketch, findings, LOST, save, type Sketch } from '../probe/cases.js';
import { tool } from '../support/agent.js';
import { REPO } from '../support/project.js';

const lost = { send: '{ v: 1 }' };

test.each(rules)('$id has its source, its tests and its entry in the docs', (rule) => {
  const { id, severity, description } = rule;
  const owner = frameworks.find(({ rules: own }) => own?.includes(rule))?.name;
  const manual = readFileSync(join(REPO, owner ? `docs/frameworks/${owner}.md` : 'docs/rules.md'), 'utf8');
  expect(existsSync(join(REPO, 'harness', owner ? `frameworks/${owner}` : '', `rules/${id}.ts`))).toBe(true);
  expect(globSync(`test/rules/${id}.{,*.}test.ts`, { cwd: REPO })).not.toEqual([]);
  expect(manual.replace(/\s+/g, ' ')).toContain(`### ${id} **${severity}.** ${description}`);
});

test.each([
  ['off', 'passed', []],
  ['advice', 'passed', ['advice']],
  ['warning', 'passed', ['warning']],
  ['error', 'failed', ['error']],
] as const)('rules sets a level to %s', async (level, status, severities) => {
  const report = await checkSketch({ ...lost, rules: { 'fact-lost': level } });
  expect([report.status, report.findings.map(({ severity }) => severity)]).toEqual([status, severities]);
});

test('the settings in the docs work', async () => {
  const example = /```ts\n(.*?)```/s.exec(readFileSync(join(REPO, 'docs/rules.md'), 'utf8'))![1];
  const settings = runInNewContext(`({ ${example} })`) as Sketch;
  const agent = { start: { city: 'Lisbon' }, save: 'state.retry_count = 2;', steps: ['save', 'transfer'] };
  expect(await findings(agent)).toEqual(['fact-typed city', 'fact-unaccounted retry_count']);
  expect(await findings({ ...agent, ...settings })).toEqual([]);
});

describe('ignore', () => {
  const entry = (rule: string, fact?: string) => ({ rule, fact, reason: 'Agreed with the desk.' });
  const loose = {
    top: tool('pick', 'state.seat = args.seat; state.meal = args.meal;'),
    steps: [save('Lisbon'), { tool: 'pick', args: { seat: '14C', meal: 'vegan' } }, 'transfer'],
  };
  const unaccounted = (...facts: string[]) => ({
    ...loose,
    ignore: facts.map((fact) => entry('fact-unaccounted', fact)),
  });
  test.each<[string, Sketch, string[]]>([
    ['a whole rule', { ...lost, ignore: [entry('fact-lost')] }, []],
    ['facts by a pattern', { ...lost, ignore: [entry('fact-lost', 'ci*')] }, []],
    ['not another fact', { ...lost, ignore: [entry('fact-lost', 'seat')] }, [...LOST, 'ignore-unused seat']],
    ['not another rule', { ...lost, ignore: [entry('fact-wrong')] }, [...LOST, 'ignore-unused']],
    ['one fact of a finding, leaving the other', unaccounted('seat'), ['fact-unaccounted meal']],
    ['each fact of a finding', unaccounted('seat', 'meal'), []],
  ])('covers %s', async (_, sketch, expected) => {
    expect(await findings(sketch)).toEqual(expected);
  });
});

describe('one fault, one finding', () => {
  const reading = (key: string): Sketch => ({
    transfer: `return { package: { city: state.${key} }, open: [] };`,
    handoff: { stillNeeds: 'open' },
    wording: { line: { spoken: 'before', source: { text: 'They have your city.' }, promises: ['city'] } },
    rules: { 'wording-unapproved': 'off' },
  });

  test('JSON keeps each consequence, and the text lists them under their cause', async () => {
    const report = await checkSketch(reading('city_name'));
    expect(report.findings.map(({ rule }) => rule)).toEqual([
      'fact-lost',
      'promise-too-wide',
      'still-needs-wrong',
      'key-never-written',
    ]);
    expect(formatFindings(report.findings)).toEqual([
      expect.stringMatching(/^error fact-lost.*promise-too-wide.*still-needs-wrong.*key-never-written/s),
    ]);
  });

  test('mending the cause mends them all', async () => {
    expect(await findings(reading('city'))).toEqual([]);
  });
});
