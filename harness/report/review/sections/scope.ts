import type { ContractResult } from '../../../model/report.js';
import type { ContractReview } from '../../../model/review.js';
import { code, counted, joined, list, names, NOT_MEASURED, paragraph, section, table } from '../blocks.js';
import type { Section, Text } from '../document.js';

function explorationOf({ exploration }: ContractResult): Text[] {
  if (!exploration) return [[NOT_MEASURED, ' No other conversation was generated.']];
  const { paths, dropped, seed, tools } = exploration;
  const missed = tools.filter(({ reached }) => !reached).map(({ name }) => name);
  return [
    `${counted(paths, 'generated conversation')} ran to the handoff (seed ${seed}), and ${dropped || 'none'} ended early.`,
    missed.length > 0
      ? [
          `They reached ${tools.length - missed.length} of ${counted(tools.length, 'tool')}, and never `,
          ...names(missed),
          '.',
        ]
      : `They reached ${tools.length} of ${counted(tools.length, 'tool')}.`,
  ];
}

/** A pass means less for each thing that the contract excuses, so the reader sees them all. */
export function scopeSection(contract: ContractResult, { internal, ignored, rules }: ContractReview): Section {
  const { journeys, file, leftOut: left } = contract;
  const excused: Text[][] = [
    ...ignored.map(({ rule, fact, reason }) => [
      fact ? [code(rule), ' for ', code(fact)] : code(rule),
      'Finding ignored',
      reason,
    ]),
    ...Object.entries(rules).map(([rule, level]) => [code(rule), `Rule set to ${level}`, 'None is recorded.']),
    ...Object.entries(internal).map(([fact, reason]) => [code(fact), 'Not needed by the desk', reason]),
  ];
  return section(
    'What was tested',
    list([
      [
        `${counted(journeys.length, 'written journey')} from `,
        code(file),
        ': ',
        ...joined(journeys.map((name) => `“${name}”`)),
        '.',
      ],
      ...(left
        ? [[`Of the ${left.of} tools in the source, the contract does not run `, ...names(left.names), '.']]
        : []),
      ...explorationOf(contract),
    ]),
    excused.length > 0 && paragraph('The contract sets these aside. Check that you agree.'),
    table(['What', 'How', 'Reason'], excused, (row) => row),
  );
}
