import { parseArgs } from 'node:util';
import { suggest } from '../guess/likely.js';
import { CannotCheck } from '../model/error.js';
import { COMMANDS } from './help.js';
import { REPORTERS } from './reporters.js';

const OPTIONS = {
  update: { type: 'boolean', short: 'u' },
  'write-baseline': { type: 'boolean' },
  'no-baseline': { type: 'boolean' },
  runs: { type: 'string' },
  seed: { type: 'string' },
  store: { type: 'string', multiple: true },
  contract: { type: 'string' },
  journey: { type: 'string' },
  reporter: { type: 'string' },
  json: { type: 'boolean' },
  output: { type: 'string' },
  advice: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export interface Arguments {
  command: string;
  targets: string[];
  update?: boolean;
  'write-baseline'?: boolean;
  'no-baseline'?: boolean;
  runs?: number;
  seed?: number;
  store?: string[];
  contract?: string;
  journey?: string;
  reporter: string;
  output?: string;
  advice?: boolean;
  help?: boolean;
  version?: boolean;
  /** What is wrong with them. It is reported like any other error, in the form that was asked for. */
  mistake?: CannotCheck;
}

function mistakeIn({ command, targets, reporter }: Arguments, values: Record<string, unknown>): string | undefined {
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
  if (!Object.hasOwn(COMMANDS, command))
    return `${command ? `There is no command "${command}"` : 'Name a command'}.${suggest(command, Object.keys(COMMANDS))}`;
  if (!Object.hasOwn(REPORTERS, reporter))
    return `There is no reporter "${reporter}".${suggest(reporter, Object.keys(REPORTERS))}`;
  if (values.store && command !== 'scan')
    return `--store belongs to scan. For ${command}, set agent.store in the contract.`;
  for (const name of ['contract', 'journey'])
    if (values[name] && command !== 'audit') return `--${name} belongs to audit, not ${command}.`;
  if (values.journey && reporter !== 'text' && reporter !== 'json') return '--journey is printed as text or as JSON.';
  if (command === 'audit' && targets.length === 0) return 'audit needs a file or folder to read.';
  for (const name of ['update', 'write-baseline', 'no-baseline'] as const) {
    if (values[name] && !COMMANDS[command]!.options.includes(name))
      return `--${name} belongs to check and scan, not ${command}.`;
  }
  if (values['write-baseline'] && values['no-baseline']) return 'Give --write-baseline or --no-baseline, not both.';
  return takesFolder && targets.length > 1 ? `${command} takes one folder.` : undefined;
}

export function parseArguments(args: string[]): Arguments {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true, strict: false });
  const isHelp = positionals[0] === 'help';
  const [command = '', ...targets] = positionals.slice(isHelp ? 1 : 0);
  const [runs, seed] = [values.runs, values.seed].map((value) => (value === undefined ? undefined : Number(value)));
  const parsed = {
    ...values,
    help: isHelp || values.help,
    command,
    targets,
    runs,
    seed,
    reporter: values.json ? 'json' : (values.reporter ?? 'text'),
  } as Arguments;
  const mistake = mistakeIn(parsed, values);
  return mistake ? { ...parsed, mistake: new CannotCheck('usage', `${mistake} See deskcheck --help.`) } : parsed;
}
