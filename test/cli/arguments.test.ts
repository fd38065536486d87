import { expect, test } from 'vitest';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const sound = agentFiles({
  tools:
    tool('greet', "memory.set('name', args.name);") +
    tool('transfer', "return { package: { name: memory.get('name') } };"),
  journeys: { plain: [{ tool: 'greet', args: { name: 'Ines Okafor' } }, 'transfer'] },
  questions: { name: { ask: 'Your name?', fact: 'name' } },
});

test.each([
  [['chek'], 'There is no command "chek". Did you mean "check"?'],
  [['check', '--updat'], 'There is no option --updat. Did you mean "--update"?'],
  [['check', '--output'], '--output needs a value.'],
  [['check', '--reporter', 'jsn'], 'There is no reporter "jsn". Did you mean "json"?'],
  [['approve', '-u'], '--update belongs to check and scan, not approve.'],
  [['approve', '--write-baseline'], '--write-baseline belongs to check and scan, not approve.'],
  [['check', '--write-baseline', '--no-baseline'], 'Give --write-baseline or --no-baseline, not both.'],
  [['scan', 'a', 'b'], 'scan takes one folder.'],
])('%j is refused with exit status 2', (args, message) => {
  expect(project().cli(args)).toEqual({
    status: 2,
    stdout: 'Could not check.\n',
    stderr: `${message} See deskcheck --help.\n`,
  });
});

test('with --json, even a mistake is JSON on standard output', () => {
  const { status, stdout, stderr } = project().cli(['check', '--json']);
  expect({ status, stderr }).toEqual({ status: 2, stderr: '' });
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    command: 'check',
    status: 'incomplete',
    errors: [{ code: 'no-contract' }],
  });
});

test('--output writes the report to a file, and nothing to standard output', () => {
  const app = project(sound);
  expect(app.cli(['check', 'desk', '--json', '--output', 'out/report.json'])).toEqual({
    status: 0,
    stdout: '',
    stderr: '',
  });
  expect(JSON.parse(app.read('out/report.json')).contracts[0].questions).toEqual([
    { id: 'name', journey: 'plain', status: 'answered' },
  ]);
});

test('scan leads with its findings, and gives each key of a long table one line', () => {
  const keys = [...'abcdefghijk'];
  const app = project({
    'tools.ts': [
      `export const save = { name: 'save', execute(args, { state }) { ${keys.map((key) => `state.${key} = true;`).join(' ')}`,
      'state.a = false; } };',
      `export const page = { name: 'escalate', execute(args, { state }) { const brief = { a: state.a, b: 1 }; } };`,
    ].join('\n'),
  });
  const { stdout } = app.cli(['scan']);
  expect(stdout.split('\n')[0]).toContain('payload-unsent');
  expect(stdout).toContain(
    '\n\na  written by save tools.ts:1 :2; read by escalate :3\nb  written by save tools.ts:1\n',
  );
});

test('scan shows each key with its writers and readers, and what it could not resolve', () => {
  const app = project({ 'tools.ts': sound['agent/tools.ts'] + tool('note', 'memory.set(args.key, args.value);') });
  expect(app.cli(['scan']).stdout).toBe(`name
  written by  greet     tools.ts:1
  read by     transfer  tools.ts:2

Unresolved: the source does not say which key is used here
  tools.ts:3

3 tools, 1 key, 1 unresolved.

The scan read 3 tools in 1 file.
It ran nothing, so it cannot know what the desk is sent. \`deskcheck init\` and \`deskcheck check\` show that.

Scanned the source only: 0 errors, 0 warnings.
`);
});

test('a scan that finds no key says that it followed no fact', () => {
  const { status, stdout } = project({ 'tools.ts': tool('hours', "return '9 to 5';") }).cli(['scan']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining('It found no key or column that is saved, so it followed no fact.'),
  ]);
  expect(stdout).not.toContain('Passed');
});

test('a scan that finds no tool is not a pass', () => {
  expect(project({ 'a.ts': 'export const a = 1;' }).cli(['scan'])).toMatchObject({
    status: 2,
    stderr: 'No tool was found in ., so nothing was checked.\n',
  });
});
