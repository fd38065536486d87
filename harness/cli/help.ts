interface Command {
  usage: string;
  does: string;
  options: (keyof typeof OPTIONS)[];
  examples: [args: string, does: string][];
}

const OPTIONS = {
  update: [
    '-u, --update',
    'Rewrite fixtures that differ, and drop what is mended from the baseline. It never approves',
  ],
  'write-baseline': ['--write-baseline', 'Record the errors that stand, so that only new ones fail'],
  'no-baseline': ['--no-baseline', 'Show the errors of the baseline in full, and fail on them'],
  runs: ['--runs <n>', 'Explore this many generated conversations (250). 0 turns exploration off'],
  seed: ['--seed <n>', 'Explore other conversations than the fixed default ones'],
  store: ['--store <name>', 'Follow a home-made store, given as a name or module#export. It may be repeated'],
  contract: ['--contract <file>', 'The contract to judge by. It may be left out if specs/ holds only one'],
  journey: ['--journey <id>', 'Print one saved conversation as a journey, with made-up values for the real ones'],
} satisfies Record<string, [string, string]>;

const COMMON = [
  ['--reporter <name>', 'text (the default), json, junit, sarif, github, or the launch review as html or markdown'],
  ['--json', 'Short for --reporter json'],
  ['--output <file>', 'Write the report to a file'],
  ['--advice', 'Show advice too'],
  ['-h, --help', 'Show this'],
];

export const COMMANDS: Record<string, Command> = {
  scan: {
    usage: '[dir]',
    does: 'Show who writes and reads each key. Needs no contract, and runs nothing',
    options: ['store', 'write-baseline', 'no-baseline', 'update'],
    examples: [
      ['src/agent', 'Read one folder'],
      ['--store lib/session.ts#session', 'Follow a store that the scan does not recognise'],
    ],
  },
  init: {
    usage: '[dir]',
    does: 'Draft a contract and a Vitest file, and give the verdict. It never overwrites',
    options: [],
    examples: [['src/agent', 'Draft for the agent in one folder']],
  },
  check: {
    usage: '[contract...]',
    does: 'Run the journeys, prove the handoff, and gate the wording',
    options: ['update', 'write-baseline', 'no-baseline', 'runs', 'seed'],
    examples: [
      ['dispute --runs 0', 'Check only the written journeys of one contract'],
      ['--update', 'Accept a change to the fixtures'],
      ['--write-baseline', 'Adopt it with faults still to mend'],
      ['--reporter html --output review.html', 'Write the launch review'],
    ],
  },
  approve: {
    usage: '[contract...]',
    does: 'Record the wording as approved, if the evidence supports it',
    options: ['runs', 'seed'],
    examples: [['dispute', 'Write specs/dispute.approved.json']],
  },
  mutate: {
    usage: '[contract...]',
    does: 'Break the agent on purpose, to show what the contract would miss',
    options: ['runs', 'seed'],
    examples: [['dispute', 'List the breaks that one contract lets through']],
  },
  audit: {
    usage: '<path...>',
    does: 'Check saved conversations, packages and a call-review sheet. It runs no tool',
    options: ['contract', 'journey'],
    examples: [
      ['logs --contract specs/dispute.contract.ts', 'Check a folder of logs'],
      ['logs --journey call-17', 'Turn a call that went wrong into a test'],
    ],
  },
};

const NAMING = 'A contract is a file, a folder or an id. With none, all of specs/**/*.contract.ts are used.';
const EXIT = 'Exit status: 0 no new error, 1 findings of severity error, 2 could not check.';

function table(title: string, rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => left!.length));
  return [title, ...rows.map(([left, right]) => `  ${left!.padEnd(width)}   ${right}`)].join('\n');
}

function overview(): string[] {
  const commands = Object.entries(COMMANDS);
  const ownersOf = (option: string): string[] =>
    commands.filter(([, { options }]) => options.some((own) => own === option)).map(([name]) => name);
  return [
    "deskcheck: contract tests for an agent's handoff to a person",
    table(
      'Usage',
      commands.map(([name, { usage, does }]) => [`deskcheck ${name} ${usage}`, does]),
    ),
    NAMING,
    table('Options', [
      ...Object.entries(OPTIONS).map(([name, [flag, does]]) => [flag, `${does} (${ownersOf(name).join(', ')})`]),
      ...COMMON,
      ['-v, --version', 'Show the version'],
    ]),
    'Start with `deskcheck init`, then `deskcheck check`. `deskcheck help <command>` has examples.',
  ];
}

/** The help of a command, or of them all. */
export function helpFor(name: string): string {
  if (!Object.hasOwn(COMMANDS, name)) return `${[...overview(), EXIT].join('\n\n')}\n`;
  const { usage, does, options, examples } = COMMANDS[name]!;
  const blocks = [
    `Usage: deskcheck ${name} ${usage}`,
    `${does}.`,
    ...(usage.includes('contract') ? [NAMING] : []),
    table('Options', [...options.map((option) => OPTIONS[option]), ...COMMON]),
    table(
      'Examples',
      examples.map(([args, text]) => [`deskcheck ${name} ${args}`, text]),
    ),
    EXIT,
  ];
  return `${blocks.join('\n\n')}\n`;
}
