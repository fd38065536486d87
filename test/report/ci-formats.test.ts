import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import type { Report } from '../../harness/index.js';
import { toGithub } from '../../harness/report/github.js';
import { toJunit } from '../../harness/report/junit.js';
import { pathsFromCheckout } from '../../harness/report/repository.js';
import { toSarif } from '../../harness/report/sarif.js';
import { emptyReport } from '../../harness/report/status.js';
import { rules } from '../../harness/rules/all.js';
import { bank } from '../store/support.js';
import { tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { junitCases, parseCommands, parseSarif, parseXml } from './support.js';

const lost = bank({ pack: `{ queue: 'cards' }` });
const asIs = (file: string) => file;
const reportOf = (parts: Partial<Report>): Report => ({ ...emptyReport('check'), status: 'failed', ...parts });
const placeOf = ({ locations: [{ physicalLocation: place }] }) =>
  `${place.artifactLocation.uri}:${place.region.startLine}`;

test('JUnit has the tests of the Vitest entry, with a contract that cannot be checked as an error', () => {
  const { cli, vitest, read } = project({
    ...lost,
    'specs/torn.contract.ts': 'export default {};',
    'specs/handoff.spec.ts': `import { testContracts } from 'deskcheck/vitest';\nawait testContracts();\n`,
  });
  const { status, stdout } = cli(['check', '--reporter', 'junit']);
  expect([status, ...junitCases(stdout)]).toEqual([
    2,
    'error torn can be checked',
    'passed agent',
    'passed journey: lost card',
    'failed question: name',
    'failed wording: confirm',
  ]);
  expect(parseXml(stdout)[0].attributes).toMatchObject({ tests: '5', failures: '2', errors: '1', skipped: '0' });
  vitest(['--reporter=json', '--outputFile=report.json']);
  expect(
    JSON.parse(read('report.json')).testResults[0].assertionResults.map(({ status, title }) => `${status} ${title}`),
  ).toEqual(junitCases(stdout).map((line) => line.replace(/^error/, 'failed')));
});

test('in JUnit an unknown is skipped, and a finding with no test of its own still fails one', () => {
  const questions = [{ id: 'name', journey: 'a', status: 'unknown' as const }];
  const report = reportOf({
    contracts: [{ id: 'desk', file: 'desk.ts', journeys: ['a'], questions, wording: [], changed: [] }],
    findings: [{ rule: 'fact-lost', severity: 'error', message: 'Lost.', contract: 'desk', question: 'city' }],
  });
  expect(junitCases(toJunit(report))).toEqual(['failed agent', 'passed journey: a', 'skipped question: name']);
});

test.each([
  ['scan sound', [], ['passed scan']],
  ['approve', ['fact-lost', 'promise-too-wide'], ['failed approve: fact-lost', 'failed approve: promise-too-wide']],
  ['audit missing', [], ['error the input can be checked']],
])('%s has each format, with paths from the workspace', (line, ids, cases) => {
  const { cli, dir } = project({ ...lost, 'sound/tools.ts': tool('greet', 'return 1;') });
  const output = (reporter: string) =>
    cli([...line.split(' '), '--reporter', reporter], { GITHUB_WORKSPACE: dirname(dir) }).stdout;
  const results = parseSarif(output('sarif')).results.map((result) => `${result.ruleId} ${placeOf(result)}`);
  const commands = parseCommands(output('github')).filter(({ file }) => file);
  expect(results).toEqual(ids.map((id) => expect.stringContaining(`${id} ${basename(dir)}/`)));
  expect(commands.map(({ title, file, line }) => `${title.split(' ')[0]} ${file}:${line}`)).toEqual(results);
  expect(junitCases(output('junit'))).toEqual(cases);
});

test('SARIF is valid, and its fingerprints survive moved code', async () => {
  const { dir: cwd, write } = project(lost);
  const before = parseSarif(toSarif(await check({ cwd, update: true }), asIs));
  write({ 'agent/tools.ts': `\n\n${lost['agent/tools.ts']}` });
  const after = parseSarif(toSarif(await check({ cwd }), asIs));
  const prints = ({ results }) => results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  expect(before.results.map(({ ruleId }) => ruleId)).toEqual(['fact-lost', 'promise-too-wide', 'wording-unapproved']);
  expect([before, after].map(({ results }) => placeOf(results[0]))).toEqual(['agent/tools.ts:1', 'agent/tools.ts:3']);
  expect(prints(after)).toEqual(prints(before));
  expect(new Set(prints(after)).size).toBe(3);
  expect(before.invocations).toEqual([{ executionSuccessful: true, exitCode: 1, toolExecutionNotifications: [] }]);
});

test('each SARIF result has its own fingerprint, which stays when another finding on its line is mended', () => {
  const one = { rule: 'fact-lost', severity: 'error', message: 'Lost.', file: 'a.ts', line: 1, question: 'city' };
  const others = [{ question: 'seat' }, { contract: 'b' }, { file: 'b.ts' }, { subject: 'b' }, { rule: 'fact-wrong' }];
  const findings = [one, one, ...others.map((other) => ({ ...one, ...other }))] as Report['findings'];
  const prints = (findings) =>
    parseSarif(toSarif(reportOf({ findings }), asIs)).results.map(
      ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
    );
  expect(new Set(prints(findings)).size).toBe(7);
  expect(prints(findings.slice(2))).toEqual(prints(findings).slice(2));
});

test('an ignored error opens no alert', async () => {
  const agent = { pack: `{ queue: 'cards' }`, wording: {} };
  const alerts = async (more) => {
    const report = await check({ cwd: project(bank({ ...agent, ...more })).dir, update: true });
    return parseSarif(toSarif(report, asIs)).results.map(({ ruleId }) => ruleId);
  };
  expect(await alerts({})).toEqual(['fact-lost']);
  expect(await alerts({ ignore: [{ rule: 'fact-lost', reason: 'The desk looks it up.' }] })).toEqual([]);
});

test('SARIF describes every rule, gives every result a location, and notes what could not be checked', () => {
  const findings = rules.map(({ id, severity }) => ({ rule: id, severity, message: 'Set { a: [1](2) }.' }));
  const {
    tool: { driver },
    results,
    invocations,
  } = parseSarif(
    toSarif(
      reportOf({
        status: 'incomplete',
        errors: [{ code: 'no-contract', message: 'There is none.' }],
        findings: [{ ...findings[0], file: 'my app/50%#é.ts', line: 4 }, ...findings],
      }),
      asIs,
      true,
    ),
  );
  expect(driver.rules.filter(({ shortDescription }) => !/ .*\.$/.test(shortDescription.text))).toEqual([]);
  expect(results.filter(({ ruleId, ruleIndex }) => driver.rules[ruleIndex].id !== ruleId)).toEqual([]);
  expect(results.slice(0, 2).map(placeOf)).toEqual(['my%20app/50%25%23%C3%A9.ts:4', 'package.json:1']);
  expect(results[0].message.text).toBe('Set {{ a: \\[1\\](2) }}.');
  expect(invocations[0]).toMatchObject({
    executionSuccessful: false,
    toolExecutionNotifications: [{ descriptor: { id: 'no-contract' }, message: { text: 'There is none.' } }],
  });
  expect(() => parseSarif('{ "version": "2.1.0", "runs": [{}] }')).toThrow();
});

test('a workflow command escapes its data and its properties', () => {
  const finding = { rule: 'fact-lost', message: '5%0A: a, b\nMend it.', file: 'a,b:c.ts', line: 2, contract: 'x%' };
  const findings = (['error', 'advice'] as const).map((severity) => ({ ...finding, severity }));
  expect(toGithub(reportOf({ findings }), asIs)).toBe(
    '::error file=a%2Cb%3Ac.ts,line=2,title=fact-lost in x%25::5%250A: a, b%0AMend it.\n' +
      'Failed: 1 error, 0 warnings, 1 advice (see it with --advice).\n',
  );
});

test('past ten annotations of a level, the gravest are kept and the tenth counts the rest, which are logged', () => {
  const some = (amount, rule, more = {}) =>
    Array.from({ length: amount }, (_, at) => ({ rule, severity: 'error', message: `::Harm ${at}\nFix.`, ...more }));
  const findings = [
    ...some(1, 'fixture-stale', { file: 'a.json', line: 3 }),
    ...some(1, 'promise-too-wide', { causedBy: ['city'] }),
    ...some(8, 'fact-lost'),
    ...some(1, 'secret-leaked'),
    ...some(10, 'fact-typed', { severity: 'warning' }),
  ] as Report['findings'];
  const log = toGithub(reportOf({ findings, errors: [{ code: 'no-tools', message: 'None.' }] }), asIs);
  expect(parseCommands(log).map(({ level, title }) => `${level} ${title}`)).toEqual([
    'error Could not check (no-tools)',
    'error secret-leaked',
    ...Array(7).fill('error fact-lost'),
    'error 3 more errors',
    ...Array(10).fill('warning fact-typed'),
  ]);
  expect(log).toContain(
    "::GitHub shows only 10 errors of a step. The other 3 are in this step's log.\n" +
      'error fact-lost\n  :\\u003aHarm 7\n  Fix.\n' +
      'error promise-too-wide\n  :\\u003aHarm 0\n  Fix.\n' +
      'error fixture-stale  a.json:3\n  :\\u003aHarm 0\n  Fix.\n',
  );
});

test('paths start at the root of the checkout', () => {
  const { dir, write } = project({ 'repo/apps/bot/a.ts': '' });
  const path = (workspace?: string) => pathsFromCheckout(join(dir, 'repo/apps/bot'), workspace)('../lib/b.ts');
  expect([path(), path(join(dir, 'node_modules')), path(dir)]).toEqual([
    '../lib/b.ts',
    '../lib/b.ts',
    'repo/apps/lib/b.ts',
  ]);
  write({ 'repo/.git/HEAD': '' });
  expect([path(dir), path(join(dir, 'repo'))]).toEqual(['apps/lib/b.ts', 'apps/lib/b.ts']);
});
