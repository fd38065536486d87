import type { Audit, CallReview, Coverage } from '../../../model/audit.js';
import {
  blocksOf,
  code,
  counted,
  joined,
  names,
  NOT_MEASURED,
  paragraph,
  section,
  share,
  table,
  unmeasured,
} from '../blocks.js';
import { figure, type Block, type Section } from '../document.js';

function gapsOf({ byPackage, packages, complete, questions }: Coverage): Block[] {
  if (questions.length === 0 || complete === packages) return [];
  const gaps = byPackage.filter(({ empty }) => empty.length > 0);
  return blocksOf(
    section(
      'Packages with an empty field',
      paragraph(
        `${figure(packages - complete)} of ${counted(packages, 'package')}. The customer may never have given the answer.`,
      ),
      table(['Package', 'Filled', 'Empty'], gaps, ({ id, file, line, filled, empty }) => [
        code(id ?? (line ? `${file}:${line}` : file)),
        share(filled.length, filled.length + empty.length),
        joined(empty),
      ]),
    ),
  );
}

function remainderOf({ unlisted, unjoined }: CallReview): Block[] {
  return blocksOf(
    unjoined.length > 0 &&
      paragraph(
        { tone: 'warn', label: 'Left out' },
        ` ${counted(unjoined.length, 'handoff id')} in the sheet matched no package: `,
        ...names(unjoined),
      ),
    unlisted.length > 0 &&
      section(
        'Questions that are not on the list',
        paragraph(
          'The desk also asked these. Package coverage cannot see them, so consider adding them to the contract.',
        ),
        table(['Question', 'Times asked', 'Handoffs'], unlisted, ({ question, times, handoffs }) => [
          question,
          figure(times),
          names(handoffs),
        ]),
      ),
  );
}

export function coverageSection({ coverage, review }: Audit): Section {
  const title = 'Package coverage and reviewed calls';
  if (!coverage) return section(title, unmeasured('No stored package was read.'));
  const { packages, questions, unmeasured: fieldless } = coverage;
  const reviewed = review?.handoffs ?? 0;
  const listed = new Map(
    [...fieldless.map((id) => ({ id, ask: id })), ...questions, ...(review?.questions ?? [])].map(({ id, ask }) => [
      id,
      ask,
    ]),
  );
  const columns = [
    'Desk’s question',
    `Package coverage (${counted(packages, 'package')})`,
    ...(reviewed > 0
      ? [`Asked by the desk (${counted(reviewed, 'reviewed handoff')})`, 'Asked although the package had it']
      : []),
  ];
  return section(
    title,
    paragraph(
      'Package coverage shows only that a field is filled. It cannot show that the value is right, or that the desk did not ask anyway. Only a review of real calls shows what the desk asked.',
    ),
    table(columns, [...listed], ([id, ask]) => {
      const stored = questions.find((question) => question.id === id);
      const heard = review?.questions.find((question) => question.id === id);
      const repeats =
        !heard || !stored ? NOT_MEASURED : heard.filled > 0 ? share(heard.repeated, heard.filled) : 'No package had it';
      return [
        ask,
        stored ? share(stored.filled, packages) : NOT_MEASURED,
        ...(reviewed > 0 ? [heard ? share(heard.asked, reviewed) : NOT_MEASURED, repeats] : []),
      ];
    }),
    fieldless.length > 0 && unmeasured('A question that names no package field has no coverage.'),
    reviewed === 0 &&
      unmeasured(
        `What the desk asked is unknown: ${review ? 'no row of the sheet matched a package' : 'no call-review sheet was given'}.`,
      ),
    review && remainderOf(review),
    gapsOf(coverage),
  );
}
