import type { Coverage } from '../../model/audit.js';
import type { Spec } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import type { CheckError } from '../../model/report.js';
import { toCheckError } from '../../report/status.js';
import { isFixture, storedFixtures } from '../../store/fixtures.js';
import { count } from '../../text/messages.js';
import type { Collector } from './collector.js';
import { Envelopes } from './packages-envelope.js';
import { Fields } from './packages-fields.js';
import { Tally } from './packages-tally.js';
import { transfersIn } from './promises-transfers.js';
import { reviewOf } from './review.js';
import { loadSheet, type SheetText } from './sheet-text.js';

/** What the packages that were read should have shown, and did not. */
function errorsIn(coverage: Coverage, { file }: Spec, firstWithout: string | undefined): CheckError[] {
  const { packages, questions, unmeasured, whyUnmeasured = {}, withoutPackage, unjoined } = coverage;
  const sample = count(packages, 'package');
  const errors: CheckError[] = [];
  const add = (code: string, message: string): void => void errors.push({ code, message });
  if (questions.length > 0) {
    for (const id of unmeasured)
      add('question-unmeasured', `${file}: the question ${id} was not measured in the ${sample}. ${whyUnmeasured[id]}`);
  } else if (unmeasured.length > 0) {
    add(
      'nothing-checked',
      `No question of ${file} has a field to look at in the ${sample}. Give each question a \`field\`.`,
    );
  }
  if (withoutPackage) {
    add(
      'package-unmeasured',
      `Coverage leaves out ${count(withoutPackage, 'handoff')} whose result has no package, although others have one. The first is in ${firstWithout}. Check handoff.package in ${file}, and that the logs keep each result whole.`,
    );
  }
  if (unjoined) {
    add(
      'package-unmeasured',
      `Coverage leaves out ${count(unjoined, 'package')} in conversations, which no id tells from the stored ones. Set handoff.id in ${file}, or audit the two apart.`,
    );
  }
  return errors;
}

/** Measures package coverage, and joins the call-review sheets to the packages. */
export function packageCollector(spec: Spec): Collector {
  const fixtures = storedFixtures(spec.root, spec.id, Object.keys(spec.journeys));
  const fields = new Fields(spec, fixtures);
  const envelopes = new Envelopes(spec, fields, fixtures);
  const tally = new Tally(spec, fields);
  const sheets: SheetText[] = [];
  const hasQuestions = Object.keys(spec.questions).length > 0;
  const isInResult = hasQuestions && spec.handoff.outlets.some((outlet) => 'result' in outlet);
  let [withPackage, withoutPackage] = [0, 0];
  let firstWithout: string | undefined;

  return {
    conversation({ events, file, line }) {
      for (const { result, isMade } of isInResult ? transfersIn(events, spec) : []) {
        if (!isMade) continue;
        const found = envelopes.inResult(result);
        if (found) {
          withPackage++;
          tally.add(found, 'log', { file, line });
        } else {
          withoutPackage++;
          firstWithout ??= `${file}:${line}`;
        }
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
      if (coverage) {
        // Logs that keep no package at all may still be audited for what was said.
        audit.coverage = { ...coverage, withoutPackage: withPackage > 0 ? withoutPackage : 0 };
        errors.push(...errorsIn(audit.coverage, spec, firstWithout));
      }
      if (sheets.length === 0) return;
      try {
        const cannotJoin = (cause: string): CannotCheck =>
          new CannotCheck('sheet-unjoined', `${sheets.map(({ file }) => file).join(', ')} cannot be joined: ${cause}`);
        if (!hasQuestions) throw cannotJoin(`${spec.file} lists no questions.`);
        if (!coverage) throw cannotJoin('no package was read. Name the stored packages beside the sheet.');
        if (!tally.hasIds) throw cannotJoin(`no package has an id. Set handoff.id in ${spec.file} to its path.`);
        audit.review = reviewOf(sheets, spec, fields, tally, audit, errors);
      } catch (error) {
        errors.push(toCheckError(error));
      }
    },
  };
}
