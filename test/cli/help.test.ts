import { expect, test } from 'vitest';
import { parseArguments } from '../../harness/cli/arguments.js';
import { COMMANDS, helpFor } from '../../harness/cli/help.js';
import { REPORTERS } from '../../harness/cli/reporters.js';
import { project } from '../support/project.js';

test('a command has its own help, asked for in either way', () => {
  const { cli } = project();
  const help = { status: 0, stdout: helpFor('audit'), stderr: '' };
  expect([cli(['audit', '--help']), cli(['help', 'audit'])]).toEqual([help, help]);
  expect(help.stdout).toMatch(/^Usage: deskcheck audit <path...>[^]*--contract[^]*Examples/);
  expect(help.stdout).not.toContain('--seed');
});

test('the overview names every command and reporter', () => {
  const { stdout } = project().cli(['--help']);
  expect([...Object.keys(COMMANDS), ...Object.keys(REPORTERS)].filter((name) => !stdout.includes(name))).toEqual([]);
});

test.each(Object.entries(COMMANDS))('%s accepts its examples and its options', (name, { examples, options }) => {
  const lines = [...examples.map(([args]) => args), ...options.map((option) => `a --${option}`)];
  const mistakes = lines.map(
    (line) =>
      parseArguments([name, ...line.replace(/--(runs|seed|store|journey|contract)$/, '$& 1').split(' ')]).mistake,
  );
  expect(mistakes.filter(Boolean)).toEqual([]);
});
