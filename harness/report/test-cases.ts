import { unique } from '../json/lists.js';
import type { ContractResult, Finding, Report } from '../model/report.js';
import { count } from '../text/messages.js';
import { formatFindings, formatKnown } from './findings.js';
import { printable } from './printable.js';
import { isNewError } from './status.js';

/** One test, as Vitest and JUnit both show it. */
export interface TestCase {
  /** The contract's id, if it is one of a contract's tests. */
  suite?: string;
  name: string;
  status: 'passed' | 'failed' | 'skipped' | 'incomplete';
  /** Why it did not pass. */
  message: string;
  /** The warnings and the known errors. */
  notes: string;
}

function caseOf(suite: string | undefined, name: string, findings: Finding[], isUnknown = false): TestCase {
  const errors = formatFindings(findings.filter(isNewError)).join('\n\n');
  const warnings = formatFindings(findings.filter(({ severity }) => severity === 'warning'));
  const known = findings.filter((finding) => finding.known).length;
  const excuse = known > 0 ? `${count(known, 'known error')} in the baseline` : isUnknown && 'it could not be measured';
  return {
    suite: suite && printable(suite),
    name: printable(name),
    status: errors ? 'failed' : excuse ? 'skipped' : 'passed',
    message: errors || excuse || '',
    notes: [...warnings, formatKnown(findings)].filter(Boolean).join('\n\n'),
  };
}

function contractCases({ id, journeys, questions, wording }: ContractResult, findings: Finding[]): TestCase[] {
  const isUndelivered = findings.some(({ rule }) => rule === 'handoff-undelivered');
  const asked = unique(questions.map((entry) => entry.id));
  const unknown = asked.filter((question) => {
    const statuses = questions.filter((entry) => entry.id === question).map(({ status }) => status);
    return statuses.includes('unknown') || (isUndelivered && !statuses.includes('answered'));
  });
  const names = [
    'agent',
    ...journeys.map((journey) => `journey: ${journey}`),
    ...asked.map((question) => `question: ${question}`),
    ...wording.map((entry) => `wording: ${entry.id}`),
  ];
  const homes = new Map(names.map((name): [string, Finding[]] => [name, []]));
  for (const finding of findings) {
    const [home = 'agent'] = (['wording', 'question', 'journey'] as const)
      .flatMap((kind) => (finding[kind] === undefined ? [] : `${kind}: ${finding[kind]}`))
      .filter((name) => homes.has(name));
    homes.get(home)!.push(finding);
  }
  const unmeasured = new Set(unknown.map((question) => `question: ${question}`));
  return [...homes].map(([name, own]) => caseOf(id, name, own, unmeasured.has(name)));
}

function checkCases({ contracts = [], findings }: Report): TestCase[] {
  const of = (id?: string): Finding[] => findings.filter(({ contract }) => contract === id);
  const nameOf = ({ rule }: Finding): string =>
    `every ${rule === 'baseline-stale' ? 'baseline' : 'fixture'} has a contract`;
  return [...contracts.flatMap((one) => contractCases(one, of(one.id))), ...casesBy(undefined, of(undefined), nameOf)];
}

function casesBy(suite: string | undefined, findings: Finding[], nameOf: (finding: Finding) => string): TestCase[] {
  return unique(findings.map(nameOf)).map((name) =>
    caseOf(
      suite,
      name,
      findings.filter((finding) => nameOf(finding) === name),
    ),
  );
}

/** The other commands judge no question, so they have a test for each rule that spoke, or one that passed. */
function commandCases({ command, contracts, audit, findings, errors }: Report): TestCase[] {
  const suites = contracts?.map(({ id }) => id) ?? [audit?.contract];
  return suites.flatMap((suite) => {
    const own = findings.filter(
      ({ contract, severity }) => severity !== 'advice' && (!contracts || contract === suite),
    );
    if (own.length > 0) return casesBy(suite, own, ({ rule }) => `${command}: ${rule}`);
    return errors.some(({ contract }) => !contracts || contract === suite) ? [] : [caseOf(suite, command, [])];
  });
}

export function testCasesOf(report: Report): TestCase[] {
  const subject = ['check', 'approve', 'mutate'].includes(report.command) ? 'contracts' : 'the input';
  return [
    ...report.errors.map(({ contract = subject, message }): TestCase => {
      const name = printable(`${contract} can be checked`);
      return { name, status: 'incomplete', message: printable(message), notes: '' };
    }),
    ...(report.command === 'check' ? checkCases(report) : commandCases(report)),
  ];
}

/** The tests of each suite, in the order of their first. */
export function bySuite(cases: TestCase[]): [suite: string | undefined, cases: TestCase[]][] {
  return unique(cases.map(({ suite }) => suite)).map((suite) => [suite, cases.filter((one) => one.suite === suite)]);
}
