import { existsSync } from 'node:fs';
import { describe, test } from 'vitest';
import { check } from './commands/check.js';
import type { CheckOptions, Report } from './model/report.js';
import { bySuite, testCasesOf, type TestCase } from './report/test-cases.js';
import { testHome } from './system/test-home.js';

interface WorkerState {
  filepath?: string;
  config?: { name?: string; snapshotOptions?: { updateSnapshot?: string } };
}

/** Vitest has no public way to ask which file is being collected, or whether `-u` was given. */
function workerState(): WorkerState {
  return (globalThis as { __vitest_worker__?: WorkerState }).__vitest_worker__ ?? {};
}

/** In watch mode, the test file is run again when anything that the check read changes. */
async function watchedCheck(options: CheckOptions): Promise<Report> {
  if (process.env.VITEST_MODE !== 'WATCH') return check(options);
  const { rerunOnChange } = await import('./watch/index.js');
  return rerunOnChange(workerState(), () => check(options));
}

/** The finding says where the fault is. A stack would point into deskcheck. */
function fail(text: string): never {
  throw Object.assign(new Error(text), { name: 'deskcheck', stack: '' });
}

function defineTest({ name, status, message, notes }: TestCase): void {
  test(name, ({ skip }) => {
    if (notes) console.warn(notes);
    if (status === 'skipped') skip(message);
    else if (status !== 'passed') fail(message);
  });
}

/** Checks the contracts, and defines a test for each journey, question and wording. `vitest -u` rewrites fixtures. */
export async function testContracts(options: CheckOptions = {}): Promise<void> {
  // Paths that are written from the working directory keep that meaning.
  const cwd = options.contracts?.some((name) => existsSync(name)) ? process.cwd() : testHome();
  const update = workerState().config?.snapshotOptions?.updateSnapshot === 'all';
  for (const [suite, cases] of bySuite(testCasesOf(await watchedCheck({ cwd, update, ...options })))) {
    if (suite === undefined) cases.forEach(defineTest);
    else describe(suite, () => cases.forEach(defineTest));
  }
}
