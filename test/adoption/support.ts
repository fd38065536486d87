import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { REPO } from '../support/project.js';

export const MANIFEST = JSON.parse(readFileSync(join(REPO, 'package.json'), 'utf8'));

/** A user's shell knows nothing of the npm script and the Vitest that run these tests. */
const SHELL = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(CI$|GITHUB_|VITEST|FORCE_COLOR|npm_(?!config_(cache|registry|offline)$))/.test(name),
  ),
);

/** A folder in which a user types commands. */
export function folder(dir: string, env = {}) {
  const run = (command: string, ...args: string[]) => {
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      cwd: dir,
      env: { ...SHELL, NO_COLOR: '1', npm_config_update_notifier: 'false', ...env },
      encoding: 'utf8',
    });
    if (error) throw error;
    return { status, stdout, output: stdout + stderr };
  };
  const must = (command: string, ...args: string[]) => {
    const { status, stdout, output } = run(command, ...args);
    if (status !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${status}:\n${output}`);
    return stdout;
  };
  return {
    dir,
    run,
    /** Runs a command that has to succeed, and gives what it printed. */
    must,
    read: (name: string) => readFileSync(join(dir, name), 'utf8'),
    /** An object is written as JSON. */
    write(files: Record<string, string | object>) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(dir, name)), { recursive: true });
        writeFileSync(join(dir, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
      }
      return this;
    },
    /** Our lockfile steers npm to the versions that `npm ci` left in its cache. npm drops the rest of it. */
    install(...args: string[]) {
      copyFileSync(join(REPO, 'package-lock.json'), join(dir, 'package-lock.json'));
      must('npm', 'install', '--save-dev', '--prefer-offline', '--no-audit', '--no-fund', ...args);
    },
  };
}

export type Folder = ReturnType<typeof folder>;

/** A copy of the working tree. npm builds what it packs, and other tests are using our own dist/. */
export function copyOfSource(dir: string) {
  const listed = folder(REPO).must('git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const name of listed.split('\0'))
    if (name && !name.startsWith('node_modules') && existsSync(join(REPO, name)))
      cpSync(join(REPO, name), join(dir, name));
  return folder(dir);
}

/** The agent's tools. It is broken unless `key` is the one that `pick_order` writes. */
export function tools(key = 'order_id', exported = (name: string) => `export const ${name}`) {
  return `${exported('pickOrder')} = {
  name: 'pick_order',
  execute: ({ order_id }, { state }) => void (state.order_id = order_id),
};

${exported('transferToHuman')} = {
  name: 'transfer_to_human',
  execute: (_, { state }) => ({ package: { order: state.${key} ?? 'not given' } }),
};
`;
}

/** The source of a contract for those tools, without its import and export. */
export function contract(module = '../agent/tools.ts') {
  return `defineContract({
  agent: { framework: 'plain', module: '${module}' },
  journeys: { 'late order': [{ tool: 'pick_order', args: { order_id: 'A-1042' } }, 'transfer_to_human'] },
  handoff: { tool: 'transfer_to_human', package: { result: 'package' } },
  questions: { order: { ask: 'Which order is it?', fact: 'order_id' } },
  explore: { runs: 0 },
})`;
}

export const CONTRACT = `import { defineContract } from 'deskcheck';\nexport default ${contract()};\n`;
export { SPEC } from '../../harness/commands/init/print.js';

/** A test of the user's own, which reads a fixture. */
export const screenTest = (id: string, journey: string) => `import { loadFixture } from 'deskcheck/fixtures';
import { expect, test } from 'vitest';

test('the screen shows the order', () => {
  const { session, handoff } = loadFixture('${id}', '${journey}');
  expect(JSON.stringify(handoff.package)).toContain(session.order_id);
});
`;

export const JSON_REPORT = ['--reporter=json', '--outputFile=report.json'];

/** Each test in the report that those flags wrote, as `status full name`. */
export function testsIn({ read }: Pick<Folder, 'read'>): string[] {
  return JSON.parse(read('report.json'))
    .testResults.flatMap(({ assertionResults, message }) =>
      assertionResults.length > 0
        ? assertionResults.map(({ status, ancestorTitles, title }) => [status, ...ancestorTitles, title].join(' '))
        : [`failed ${message}`],
    )
    .sort();
}
