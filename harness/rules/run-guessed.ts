import { firstOfEach, unique } from '../json/lists.js';
import { written } from '../notation/written.js';
import { at, columns, inContract } from './shared/places.js';
import type { Draft, Rule } from './shared/rule.js';

export const runGuessed: Rule<'run-guessed'> = {
  id: 'run-guessed',
  severity: 'advice',
  description: 'A verdict rests on a guess, so it supports no promise.',
  needs: 'runs',
  blocks: (_, id, { spec }) => !('receipt' in spec.wording[id]!.source),
  check(evidence) {
    const all = evidence.paths.flatMap(({ guessed }) => guessed ?? []);
    const conditions = firstOfEach(
      all.flatMap((each) => each.conditions),
      ({ text }) => text,
    );
    const outlets = firstOfEach(
      all.flatMap((each) => each.outlets),
      (outlet) => JSON.stringify(outlet),
    );
    const tables = unique(all.flatMap((each) => each.tables));
    // A generated call may well give a database what it cannot take.
    const failures = firstOfEach(
      evidence.paths.flatMap(({ journey, guessed }) =>
        journey in evidence.spec.journeys ? (guessed?.failures ?? []) : [],
      ),
      ({ cause }) => cause,
    );
    if (conditions.length + outlets.length + tables.length + failures.length === 0) return [];
    const details: Draft['details'] = conditions.map((guess) => [
      'condition',
      columns(written({ [guess.text]: guess.took }).slice(2, -2), at(guess)),
    ]);
    if (outlets.length > 0) details.unshift(['desk', `package: ${written(outlets.length > 1 ? outlets : outlets[0])}`]);
    if (tables.length > 0)
      details.push(['tables', `${tables.join(', ')}: no schema made them, so they follow what the code writes`]);
    for (const { cause, at: place } of failures) details.push(['statement', columns(cause, at(place))]);
    const fixes = [
      outlets.length > 0 && 'the desk into handoff',
      conditions.length > 0 && 'each condition into standIns: { conditions: { … } }',
      failures.length > 0 && 'the schema and the rows that production has into databases',
      tables.length > 0 && `the schema, or each table as in rows: { ${tables[0]}: [] }, into databases`,
    ];
    return [
      {
        place: inContract(evidence, evidence.spec.standIns ? 'standIns' : 'databases'),
        harm: 'The run guessed what it could not run, so a customer may meet another path than the one that was checked.',
        details,
        fix: `Correct what is wrong, and copy ${fixes.filter(Boolean).join(', and ')}.`,
      },
    ];
  },
};
