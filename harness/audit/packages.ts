import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import { toCheckError } from '../report/status.js';
import { isFixture, storedFixtures } from '../store/fixtures.js';
import { count } from '../value/text.js';
import type { Collector } from './collector.js';
import { Envelopes } from './packages-envelope.js';
import { Fields } from './packages-fields.js';
import { Tally } from './packages-tally.js';
import { transfersIn } from './promises-transfers.js';
import { reviewOf } from './review.js';
import { loadSheet, type SheetText } from './sheet-text.js';

/** Measures package coverage, and joins the call-review sheets to the packages. */
export function packageCollector(spec: Spec): Collector {
  const fixtures = storedFixtures(spec.root, spec.id, Object.keys(spec.journeys));
  const fields = new Fields(spec, fixtures);
  const envelopes = new Envelopes(spec, fields, fixtures);
  const tally = new Tally(spec, fields);
  const sheets: SheetText[] = [];
  const hasQuestions = Object.keys(spec.questions).length > 0;
  const isInResult = hasQuestions && 'result' in (spec.handoff.package ?? {});

  return {
    conversation({ events, file, line }) {
      for (const { result, isMade } of isInResult ? transfersIn(events, spec) : []) {
        const found = isMade ? envelopes.inResult(result) : undefined;
        if (found) tally.add(found, 'log', { file, line });
      }
    },
    wants: (record) => hasQuestions && envelopes.isBare(record),
    record(record, place) {
      if (!hasQuestions) return false;
      if (isFixture(record)) {
        const { package: sent = null, result = null } = record.handoff;
        if (sent !== null) tally.add(envelopes.opened(sent, [result]), 'fixture', place);
        return true;
      }
      const found = envelopes.open(record);
      if (found) tally.add(found, 'stored', place);
      return found !== undefined;
    },
    sheet(path, file) {
      sheets.push(loadSheet(path, file));
    },
    finish(audit, errors) {
      const coverage = tally.coverage();
      if (coverage) audit.coverage = coverage;
      if (coverage?.questions.length === 0 && (coverage.packages > coverage.fromLogs! || !audit.promises?.checked)) {
        errors.push({
          code: 'nothing-checked',
          message: `No question of ${spec.file} has a field to look at in the ${count(coverage.packages, 'package')}. Give each question a \`field\`.`,
        });
      }
      if (sheets.length === 0) return;
      try {
        const cannotJoin = (cause: string): CannotCheck =>
          new CannotCheck('sheet-unjoined', `${sheets.map(({ file }) => file).join(', ')} cannot be joined: ${cause}`);
        if (!hasQuestions) throw cannotJoin(`${spec.file} lists no questions.`);
        if (!coverage) throw cannotJoin('no package was read. Name the stored packages beside the sheet.');
        if (!tally.hasIds) throw cannotJoin(`no package has an id. Set handoff.id in ${spec.file} to its path.`);
        audit.review = reviewOf(sheets, spec, fields, tally, errors);
      } catch (error) {
        errors.push(toCheckError(error));
      }
    },
  };
}
