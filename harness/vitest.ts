import { existsSync } from 'node:fs';
import { describe, test } from 'vitest';
import { check } from './check.js';
import type { CheckOptions, ContractResult, Finding } from './model/report.js';
import { formatFindings, printable } from './report/findings.js';
import { testHome } from './value/test-home.js';
import { unique } from './value/text.js';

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

function defineTest(name: string, findings: Finding[], unmeasured?: string): void {
  test(name, ({ skip }) => {
    const of = (severity: string): string =>
      formatFindings(findings.filter((finding) => finding.severity === severity)).join('\n\n');
    if (of('warning')) console.warn(of('warning'));
    if (of('error')) fail(of('error'));
    if (unmeasured) skip(unmeasured);
  });
}

function defineContractTests({ id, journeys, questions, wording }: ContractResult, findings: Finding[]): void {
  const homeOf = (finding: Finding): string => {
    if (finding.wording !== undefined) return `wording: ${finding.wording}`;
    if (finding.question !== undefined) return `question: ${finding.question}`;
    return finding.journey === undefined ? 'agent' : `journey: ${finding.journey}`;
  };
  const define = (name: string, unmeasured?: string): void =>
    defineTest(
      name,
      findings.filter((finding) => homeOf(finding) === name),
      unmeasured,
    );
  const isUndelivered = findings.some(({ rule }) => rule === 'handoff-undelivered');
  describe(id, () => {
    define('agent');
    for (const journey of journeys) define(`journey: ${journey}`);
    for (const question of unique(questions.map((entry) => entry.id))) {
      const statuses = questions.filter((entry) => entry.id === question).map(({ status }) => status);
      const isUnknown = statuses.includes('unknown') || (isUndelivered && !statuses.includes('answered'));
      define(`question: ${question}`, isUnknown ? 'it could not be measured' : undefined);
    }
    for (const entry of wording) define(`wording: ${entry.id}`);
  });
}

/** Checks the contracts, and defines a test for each journey, question and wording. `vitest -u` rewrites fixtures. */
export async function testContracts(options: CheckOptions = {}): Promise<void> {
  // Paths that are written from the working directory keep that meaning.
  const cwd = options.contracts?.some((name) => existsSync(name)) ? process.cwd() : testHome();
  const { errors, findings, contracts = [] } = await check({ cwd, update: isUpdating(), ...options });
  for (const { contract, message } of errors)
    test(`${contract ?? 'contracts'} can be checked`, () => fail(printable(message)));
  for (const contract of contracts)
    defineContractTests(
      contract,
      findings.filter((finding) => finding.contract === contract.id),
    );
  const loose = findings.filter((finding) => finding.contract === undefined);
  if (loose.length > 0) defineTest('every fixture has a contract', loose);
}
