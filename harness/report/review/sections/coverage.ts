import type { Audit, CallReview, Coverage } from '../../../model/audit.js';
import { gapsIn } from '../../audit-gaps.js';
import {
  blocksOf,
  code,
  counted,
  joined,
  list,
  names,
  note,
  NOT_MEASURED,
  paragraph,
  section,
  share,
  table,
  unmeasured,
  withCode,
} from '../blocks.js';
import { figure, type Block, type Section, type Text } from '../document.js';
import { leftOut } from './logs.js';

/** An empty field is common and often no fault, so a few examples are enough. */
const MOST_GAPS = 10;

function rowOf(id: string, { questions, packages }: Coverage, review: CallReview | undefined): Text[] {
  const stored = questions.find((question) => question.id === id);
  const heard = review?.questions.find((question) => question.id === id);
  const asked = heard ?? review?.unmeasured?.find((question) => question.id === id);
  const own = [stored?.ask ?? asked?.ask ?? id, stored ? share(stored.filled, packages) : NOT_MEASURED];
  if (!review?.handoffs) return own;
  const repeats = heard?.filled ? share(heard.repeated, heard.filled) : 'No reviewed package had it';
  return [...own, asked ? share(asked.asked, review.handoffs) : NOT_MEASURED, heard && stored ? repeats : NOT_MEASURED];
}

function caveatsOf({
  questions,
  unmeasured: fieldless,
  whyUnmeasured,
  alwaysAsked = [],
  duplicates,
}: Coverage): Block[] {
  const guessed = questions.flatMap(({ field, foundBy }) => (field && foundBy === 'name' ? field : []));
  return blocksOf(
    list(fieldless.map((id) => [`The question “${id}” was not measured. `, ...withCode(whyUnmeasured?.[id] ?? '')])),
    guessed.length > 0 && note('These fields were matched to their questions by name alone: ', ...names(guessed)),
    alwaysAsked.length > 0 && note('Left out, since the desk always asks: ', ...joined(alwaysAsked)),
    Boolean(duplicates) && note(`Left out: ${counted(duplicates!, 'package')} with the same id as another.`),
  );
}

function gapsOf({ byPackage, packages, complete, questions }: Coverage): Section | false {
  const gaps = byPackage.filter(({ empty }) => empty.length > 0).slice(0, MOST_GAPS);
  return (
    questions.length > 0 &&
    complete < packages &&
    section(
      'Packages with an empty field',
      paragraph(
        `${figure(packages - complete)} of ${counted(packages, 'package')}. The customer may never have given the answer.`,
      ),
      table(
        ['Package', 'Fields filled', 'Empty for'],
        gaps,
        ({ id, file, line, filled, empty }) => [
          code(id ?? (line ? `${file}:${line}` : file)),
          share(filled.length, filled.length + empty.length),
          joined(empty.map((one) => questions.find((question) => question.id === one)?.ask ?? one)),
        ],
        packages - complete - gaps.length,
      ),
    )
  );
}

function remainderOf({ unlisted, unjoined, damaged = [] }: CallReview): Block[] {
  return blocksOf(
    unjoined.length > 0 &&
      paragraph(
        { tone: 'warn', label: 'Left out' },
        ` ${counted(unjoined.length, 'handoff id')} in the sheet matched no package: `,
        ...names(unjoined),
      ),
    list(damaged.map(({ id, cause }) => [code(id), `: ${cause}`])),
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

export function coverageSection(audit: Audit): Section {
  const { coverage, review } = audit;
  const title = 'Package coverage and reviewed calls';
  if (!coverage) return section(title, unmeasured('No stored package was read.'), review && remainderOf(review));
  const reviewed = review?.handoffs ?? 0;
  const ids = [...coverage.questions.map(({ id }) => id), ...coverage.unmeasured];
  const columns = [
    'Desk’s question',
    `Package coverage\n${counted(coverage.packages, 'package')}`,
    ...(reviewed > 0
      ? [`Asked by the desk\n${counted(reviewed, 'reviewed handoff')}`, 'Asked again\nof those whose package had it']
      : []),
  ];
  const why = review ? 'no row of the sheet matched a package' : 'no call-review sheet was given';
  return section(
    title,
    leftOut(gapsIn(audit, 'coverage')),
    paragraph(
      'Package coverage shows only that a field is filled. It cannot show that the value is right, or that the desk did not ask anyway. Only a review of real calls shows what the desk asked.',
    ),
    table(columns, ids, (id) => rowOf(id, coverage, review)),
    caveatsOf(coverage),
    reviewed === 0 && unmeasured(`What the desk asked is unknown: ${why}.`),
    review && remainderOf(review),
    gapsOf(coverage),
  );
}
