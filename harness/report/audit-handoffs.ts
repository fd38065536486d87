import type { Audit, CallReview, Coverage, PromiseAudit } from '../model/audit.js';
import { count } from '../text/messages.js';
import { titled } from './audit-gaps.js';
import { indent } from './findings.js';

const MOST_SHOWN = 20;
const FOUND_BY = { contract: 'named in the contract', fixtures: 'found in the fixtures', name: 'found by its name' };

function table(rows: string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join('   ')
      .trimEnd(),
  );
}

/** A heading over the first few lines, or nothing if there are none. */
function listed(heading: string, lines: string[]): string[] {
  const more = lines.length > MOST_SHOWN ? [`and ${lines.length - MOST_SHOWN} more (see them with --json)`] : [];
  return lines.length > 0 ? [heading, ...[...lines.slice(0, MOST_SHOWN), ...more].map(indent)] : [];
}

const ifAny = (amount: number | undefined, line: (amount: number) => string): string[] =>
  amount ? [line(amount)] : [];

function formatPromises(title: string, promises: PromiseAudit): string[] {
  const { checked, unchecked, notMade, broken, brokenOmitted = 0 } = promises;
  return [
    checked > 0
      ? `${title}: ${count(checked, 'handoff')} checked, ${broken.length + brokenOmitted} misleading`
      : `${title}: not measured`,
    ...ifAny(brokenOmitted, (amount) => `${broken.length} are listed, and ${amount} more are only counted.`),
    ...ifAny(
      unchecked,
      (amount) => `Unchecked: ${count(amount, 'handoff')} with no list of open questions at handoff.stillNeeds.`,
    ),
    ...ifAny(notMade, (amount) => `Left out: ${count(amount, 'transfer')} refused or never confirmed.`),
  ];
}

function formatCoverage(title: string, coverage: Coverage): string[] {
  const { packages, complete, questions, unmeasured, whyUnmeasured, alwaysAsked = [], byPackage } = coverage;
  const gaps = byPackage
    .filter(({ empty }) => empty.length > 0)
    .map(({ id, file, line, empty }) => `${id ?? [file, line].filter(Boolean).join(':')}: ${empty.join(', ')}`);
  return [
    questions.length > 0
      ? `${title}: ${complete} of ${count(packages, 'package')} fill every measured question`
      : `${title}: not measured in ${count(packages, 'package')}`,
    'This shows only that a field is filled, not that it is right or that the desk did not ask.',
    ...table([
      ...questions.map(({ id, filled, field, foundBy = 'contract' }) => [
        id,
        `${filled} of ${packages}`,
        `${field || 'the package'}, ${FOUND_BY[foundBy]}`,
      ]),
      ...unmeasured.map((id) => [id, 'unmeasured', whyUnmeasured?.[id] ?? '']),
      ...alwaysAsked.map((id) => [id, 'always asked']),
    ]),
    ...listed('Empty fields, by package:', gaps),
    ...ifAny(
      coverage.byPackageOmitted,
      () => `Only the first ${byPackage.length} packages are listed. All are counted.`,
    ),
    ...ifAny(coverage.fromLogs, (amount) => `Found in conversations: ${count(amount, 'package')}.`),
    ...ifAny(coverage.duplicates, (amount) => `Left out: ${count(amount, 'package')} with the id of another.`),
    ...ifAny(
      coverage.withoutPackage,
      (amount) => `Left out: ${count(amount, 'handoff')} with no package in its result.`,
    ),
    ...ifAny(
      coverage.unjoined,
      (amount) => `Left out: ${count(amount, 'package')} in conversations, which no id tells from the stored ones.`,
    ),
  ];
}

function formatReview(title: string, review: CallReview): string[] {
  const { handoffs, handoffsWithRepeat, questions, unmeasured = [], unlisted, unjoined, damaged = [] } = review;
  const causes = new Map(damaged.map(({ id, cause }) => [id, cause]));
  const isMeasured = handoffs > 0 && questions.length > 0;
  return [
    isMeasured
      ? `${title}: in ${handoffsWithRepeat} of ${count(handoffs, 'reviewed handoff')}, the desk asked what the package answered`
      : `${title}: repeats not measured in ${count(handoffs, 'reviewed handoff')}`,
    ...table([
      ['', 'filled', 'asked', 'asked though filled'],
      ...questions.map(({ id, filled, asked, repeated }) => [id, ...[filled, asked, repeated].map(String)]),
      ...unmeasured.map(({ id, asked }) => [id, 'unknown', String(asked), 'unknown']),
    ]),
    ...listed(
      'Asked, and not on the list:',
      unlisted.map(({ question, times }) => `${JSON.stringify(question)}, ${count(times, 'time')}`),
    ),
    ...listed(
      'Ids that joined no package:',
      unjoined.map((id) => (causes.has(id) ? `${id}: ${causes.get(id)}` : id)),
    ),
  ];
}

/** A block of text for each of an audit's spoken promises, package coverage and call review. */
export function formatHandoffs(audit: Audit): string[] {
  const { promises, coverage, review } = audit;
  return [
    promises && formatPromises(titled('Spoken promises', audit, 'promises'), promises),
    coverage && formatCoverage(titled('Package coverage', audit, 'coverage'), coverage),
    review && formatReview(titled('Call review', audit, 'review'), review),
  ]
    .filter((lines) => lines !== undefined)
    .map(([heading, ...lines]) => [heading, ...lines.map(indent)].join('\n'));
}
