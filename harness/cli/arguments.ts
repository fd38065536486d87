import { parseArgs } from 'node:util';
import { CannotCheck } from '../model/error.js';
import { suggest } from '../value/likely.js';
import { REPORTERS } from './reporters.js';

export const HELP = `deskcheck: contract tests for an agent's handoff to a person

Usage
  deskcheck scan [dir]              Show who writes and reads each key. Needs no contract, and runs nothing
  deskcheck init [dir]              Draft a contract and a Vitest file for the agent. It never overwrites
  deskcheck check [contract...]     Run the journeys, prove the handoff, and gate the wording
  deskcheck approve [contract...]   Record the wording as approved, if the evidence supports it
  deskcheck mutate [contract...]    Break the agent on purpose, to show what the contract would miss
  deskcheck audit <path...>         Check saved conversations, packages and a call-review sheet. It runs no tool

A contract is a file, a folder or an id. With none, all of specs/**/*.contract.ts are used.

Options
  -u, --update          check: rewrite the fixtures that differ. It never approves wording
  --runs <n>            Explore this many generated conversations (250). 0 turns exploration off
  --seed <n>            Explore other conversations than the fixed default ones
  --store <name>        scan: a home-made store, as a name or module#export. It may be repeated
  --contract <file>     audit: the contract to judge by. It may be left out if specs/ holds only one
  --reporter <name>     text (the default), json, or the launch review as html or markdown
  --json                Short for --reporter json
  --output <file>       Write the report to a file
  --advice              Show advice in the text report
  -h, --help            Show this
  -v, --version         Show the version

Exit status: 0 no error, 1 findings of severity error, 2 could not check.
`;

const OPTIONS = {
  update: { type: 'boolean', short: 'u' },
  runs: { type: 'string' },
  seed: { type: 'string' },
  store: { type: 'string', multiple: true },
  contract: { type: 'string' },
  reporter: { type: 'string' },
  json: { type: 'boolean' },
  output: { type: 'string' },
  advice: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const COMMANDS = ['scan', 'init', 'check', 'approve', 'mutate', 'audit'];

export interface Arguments {
  command: string;
  targets: string[];
  update?: boolean;
  runs?: number;
  seed?: number;
  store?: string[];
  contract?: string;
  reporter: string;
  output?: string;
  advice?: boolean;
  help?: boolean;
  version?: boolean;
  /** What is wrong with them. It is reported like any other error, in the form that was asked for. */
  mistake?: CannotCheck;
}

function mistakeIn(
  { command, targets, update, reporter }: Arguments,
  values: Record<string, unknown>,
): string | undefined {
  const takesFolder = command === 'scan' || command === 'init';
  for (const [name, value] of Object.entries(values)) {
    const flags = Object.keys(OPTIONS).map((option) => `--${option}`);
    if (!Object.hasOwn(OPTIONS, name))
      return `There is no option ${name.length > 1 ? '--' : '-'}${name}.${suggest(name, flags)}`;
    const { type } = OPTIONS[name as keyof typeof OPTIONS];
    if ([value].flat().some((given) => typeof given !== type || /^(--|$)/.test(String(given))))
      return `--${name} ${type === 'string' ? 'needs a' : 'takes no'} value.`;
  }
  for (const name of ['runs', 'seed'] as const) {
    if (values[name] === undefined) continue;
    const isWhole = (name === 'seed' ? /^-?\d{1,15}$/ : /^\d{1,9}$/).test(String(values[name]));
    if (!isWhole) return `--${name} needs a whole number, and was given "${values[name]}".`;
    if (takesFolder || command === 'audit') return `--${name} steers exploration, which ${command} does not do.`;
  }
  if (!COMMANDS.includes(command))
    return `${command ? `There is no command "${command}"` : 'Name a command'}.${suggest(command, COMMANDS)}`;
  if (!Object.hasOwn(REPORTERS, reporter))
    return `There is no reporter "${reporter}".${suggest(reporter, Object.keys(REPORTERS))}`;
  if (values.store && command !== 'scan')
    return `--store belongs to scan. For ${command}, set agent.store in the contract.`;
  if (values.contract && command !== 'audit') return `--contract belongs to audit, not ${command}.`;
  if (command === 'audit' && targets.length === 0) return 'audit needs a file or folder to read.';
  if (update && command !== 'check') return `--update belongs to check, not ${command}.`;
  return takesFolder && targets.length > 1 ? `${command} takes one folder.` : undefined;
}

export function parseArguments(args: string[]): Arguments {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true, strict: false });
  const [command = '', ...targets] = positionals;
  const [runs, seed] = [values.runs, values.seed].map((value) => (value === undefined ? undefined : Number(value)));
  const parsed = {
    ...values,
    command,
    targets,
    runs,
    seed,
    reporter: values.json ? 'json' : (values.reporter ?? 'text'),
  } as Arguments;
  const mistake = mistakeIn(parsed, values);
  return mistake ? { ...parsed, mistake: new CannotCheck('usage', `${mistake} See deskcheck --help.`) } : parsed;
}
