import { expect, test } from 'vitest';
import { APPROVAL, bank, FIXTURE, PROMISE } from './store/support.js';
import { project } from './support/project.js';

const SPEC = { 'specs/handoff.spec.ts': `import { testContracts } from 'deskcheck/vitest';\nawait testContracts();\n` };

/** The exit status, and each test as `status name`. */
function outcome({ vitest, read }: ReturnType<typeof project>, ...args: string[]) {
  const { status } = vitest(['--reporter=json', '--outputFile=report.json', ...args]);
  const { testResults } = JSON.parse(read('report.json')) as {
    testResults: { assertionResults: { status: string; title: string }[] }[];
  };
  return [status, ...testResults.flatMap((file) => file.assertionResults.map((one) => `${one.status} ${one.title}`))];
}

test('-u rewrites a stale fixture, and only approve accepts changed wording', () => {
  const made = project({ ...bank(), ...SPEC });
  const { cli, read, write } = made;
  const expected = (status: number, journey: string, wording: string) => [
    status,
    'passed agent',
    `${journey} journey: lost card`,
    'passed question: name',
    `${wording} wording: confirm`,
  ];
  cli(['approve']);
  expect(outcome(made)).toEqual(expected(0, 'passed', 'passed'));
  const [fixture, approval] = [read(FIXTURE), read(APPROVAL)];
  write({ 'specs/line.txt': PROMISE.replace('will', 'may'), [FIXTURE]: fixture.replace('Ada', 'Eve') });
  expect(outcome(made)).toEqual(expected(1, 'failed', 'failed'));
  expect(outcome(made, '-u')).toEqual(expected(1, 'passed', 'failed'));
  expect([read(FIXTURE), read(APPROVAL)]).toEqual([fixture, approval]);
  cli(['approve']);
  expect(outcome(made)).toEqual(expected(0, 'passed', 'passed'));
});

test('a lost fact fails its question with the finding as the message', () => {
  const { status, stderr } = project({ ...bank({ pack: `{ queue: 'cards' }`, wording: {} }), ...SPEC }).vitest();
  expect(status).toBe(1);
  expect(stderr).toMatch(/FAIL .*desk > question: name\n.*fact-lost/);
});

test('a project in which nothing can be checked fails', () => {
  expect(outcome(project(SPEC))).toEqual([1, 'failed contracts can be checked']);
});
