import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentOn } from '../databases/agents.js';
import { link } from '../limits/support.js';
import { listed } from '../support/agent.js';
import { project, REPO } from '../support/project.js';

const CONTRACT = {
  agent: { framework: 'plain', module: '../src/tools.ts' },
  databases: { postgres: { rows: { Chat: [{ id: 'chat-id-1' }] } } },
  journeys: { call: [{ tool: 'save_email', args: { email: 'ada@mail.example' } }, 'transfer_to_human'] },
  handoff: { tool: 'transfer_to_human', package: { table: 'tickets' } },
  questions: { given: { ask: 'Email?', fact: 'save_email(email)' }, saved: { ask: 'Email?', fact: 'Chat.contact' } },
  explore: { runs: 0 },
};

/** Runs a copy of deskcheck that has only its own dependencies beside it, as a user's has. */
function withoutEngines(files: Record<string, string>) {
  const [home, app] = [project(), project(files)];
  for (const name of ['dist', 'package.json']) cpSync(join(REPO, name), join(home.dir, name), { recursive: true });
  const own = ['esbuild', 'ts-morph', 'yaml', 'csv-parse', '@lezer'];
  link(home.dir, Object.fromEntries(own.map((name) => [`node_modules/${name}`, join(REPO, 'node_modules', name)])));
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [join(home.dir, 'dist/cli/bin.js'), ...args], {
      cwd: app.dir,
      env: {},
      encoding: 'utf8',
    }).stdout;
  return { app, run };
}

test('with no engine the check runs on stand-ins, and says what that leaves unknown', () => {
  const files = {
    ...agentOn('Prisma on Postgres', 'contact'),
    'specs/desk.contract.ts': `export default ${JSON.stringify(CONTRACT)}`,
  };
  const { app, run } = withoutEngines(files);
  const report = JSON.parse(run('check', '--json'));
  expect(listed(report)).toEqual(['engine-missing', 'handoff-unknown']);
  expect(report.findings[0].message).toContain(
    'npm install -D -E @electric-sql/pglite@0.6.4 prisma-client-7@npm:@prisma/client@',
  );
  // Outside a transaction, the stand-in is told the model.
  app.write({ 'src/tools.ts': app.read('src/tools.ts').replace('db.$transaction((tx) => tx.', '(db.') });
  expect(listed(JSON.parse(run('check', '--json')))).toEqual([
    'engine-missing',
    'fact-unknown save_email(email)',
    'fact-unknown Chat.contact',
  ]);
  expect(run('check')).toContain('Passed (the database unknown)');
  expect(app.files().filter((file) => file.startsWith('generated'))).toEqual([]);
});

test('an engine that comes with deskcheck is never missing', () => {
  const contract = {
    ...CONTRACT,
    databases: { sqlite: { rows: { chats: [{ id: 'chat-id-1' }] } } },
    questions: { given: CONTRACT.questions.given },
  };
  const files = {
    ...agentOn('better-sqlite3', 'contact'),
    'specs/desk.contract.ts': `export default ${JSON.stringify({ ...contract, standIns: true })}`,
  };
  expect(listed(JSON.parse(withoutEngines(files).run('check', '--json')))).toEqual([]);
});

test("init gives the one command that adds what the project needs, for the project's package manager", () => {
  const { run } = withoutEngines({
    ...agentOn('pg', 'contact'),
    'pnpm-lock.yaml': '',
    'node_modules/@electric-sql/pglite/package.json': '{ "version": "0.3.2" }',
  });
  expect(JSON.parse(run('init', '--json')).init.next[0]).toBe(
    'Stand-ins took the place of postgres, so what goes through it is unknown. Run `pnpm add -D -E @electric-sql/pglite@0.6.4`, delete the draft, and run init again.',
  );
});

test('the versions that a user is told to add are those that the tests run on', async () => {
  const { DATABASES } = await import('../../harness/run/databases/all.js');
  const { PRISMA_NEEDS } = await import('../../harness/run/databases/shared/prisma/needs.js');
  const { devDependencies } = (await import('../../package.json')).default;
  expect(devDependencies).toMatchObject({ ...DATABASES.postgres.needs, ...PRISMA_NEEDS });
});
