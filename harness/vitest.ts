import { existsSync } from 'node:fs';
import { describe, test } from 'vitest';
import { check } from './commands/check.js';
import type { CheckOptions } from './model/report.js';
import { bySuite, testCasesOf, type TestCase } from './report/test-cases.js';
import { testHome } from './system/test-home.js';

/** Vitest has no public way to ask whether `-u` was given while tests are being collected. */
function isUpdating(): boolean {
  const { __vitest_worker__: worker } = globalThis as {
    __vitest_worker__?: { config?: { snapshotOptions?: { updateSnapshot?: string } } };
  };
  return worker?.config?.snapshotOptions?.updateSnapshot === 'all';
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
  for (const [suite, cases] of bySuite(testCasesOf(await check({ cwd, update: isUpdating(), ...options })))) {
    if (suite === undefined) cases.forEach(defineTest);
    else describe(suite, () => cases.forEach(defineTest));
  }
}
