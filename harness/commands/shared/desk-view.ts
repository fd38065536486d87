import type { Gathered } from '../../evidence/measure.js';
import { unique } from '../../json/lists.js';
import { isUnder } from '../../json/path.js';
import { unwrap } from '../../json/values.js';
import type { PathEvidence } from '../../model/evidence.js';
import type { Json, Scalar } from '../../model/json.js';
import type { DeskView } from '../../model/review.js';
import { covers } from '../../notation/fact-name.js';
import type { Outcome } from '../../probe/outcome.js';
import { phraseOf } from '../../text/words.js';

const LONGEST_VIEW = 6000;
const LONGEST_ANSWER = 160;
const MOST_ROWS = 200;

const spelt = (value: Scalar | null): string =>
  typeof value === 'boolean' ? (value ? 'Yes' : 'No') : String(value ?? '');
const isPlain = (value: Json): value is Scalar | null => typeof value !== 'object' || value === null;

/** Data as a form would show it: a label in words for each value, and one row for a list of plain values. */
function rowsOf(data: Json, path: string[] = []): [label: string, value: string][] {
  const value = unwrap(data);
  const label = path
    .map((part) => (/^\d+$/.test(part) ? String(Number(part) + 1) : phraseOf(part) || part))
    .join(' › ');
  if (isPlain(value)) return [[label, spelt(value)]];
  const parts = Object.values(value);
  if (parts.length === 0 || (Array.isArray(value) && parts.every(isPlain)))
    return [[label, parts.filter(isPlain).map(spelt).join(', ')]];
  return Object.entries(value).flatMap(([key, part]) => rowsOf(part, [...path, key]));
}

function answersOf(
  { evidence, redactor }: Gathered,
  { verdicts }: PathEvidence,
  outcome: Outcome,
): DeskView['answers'] {
  const quoted = (values: Scalar[]): string | undefined => {
    const text = unique(values.map((value) => redactor.text(spelt(value)))).join(', ');
    return text.length > LONGEST_ANSWER ? `${text.slice(0, LONGEST_ANSWER)}…` : text || undefined;
  };
  return verdicts.map(({ id, fields, wrong }) => {
    const { fact } = evidence.spec.questions[id]!;
    const held = [...outcome.facts.values()].flatMap((one) =>
      covers(fact, one.name) ? (one.held[0]?.value ?? []) : [],
    );
    const carriers = wrong ? [wrong.field] : fields;
    const sent = [...outcome.fields].flatMap(([name, text]) =>
      carriers.some((field) => isUnder(name, field)) ? text : [],
    );
    // Of a long text that quotes the answer among others, only the answer is shown here.
    const isQuoted = !wrong && held.length > 0 && held.every((value) => sent.join(' ').includes(String(value)));
    const [label] =
      carriers.length === 1 && sent.length === 1 && !(isQuoted && String(sent[0]) !== String(held[0]))
        ? carriers.map((field) => phraseOf(field.split('.').findLast((part) => !/^\d+$/.test(part)) ?? ''))
        : [];
    return { label, question: id, given: quoted(held), shown: quoted(isQuoted ? held : sent) };
  });
}

/** What the desk got on each written journey. A leak may be in a form that no mask replaces, so nothing is quoted then. */
export function deskViews(gathered: Gathered, leaks: boolean): DeskView[] {
  const { evidence, written, redactor } = gathered;
  return evidence.paths.map((path, at) => {
    const { journey, handoff } = path;
    if (!handoff?.delivered) return { journey, shows: handoff ? 'undelivered' : 'no-handoff' };
    if (leaks) return { journey, shows: 'hidden' };
    const { screen } = written[at]!.trace;
    const sent = screen === undefined ? redactor.json(handoff.package) : redactor.text(screen);
    const text = typeof sent === 'string' ? sent : JSON.stringify(sent, null, 2);
    return {
      journey,
      shows: screen === undefined ? 'package' : 'screen',
      text: text.slice(0, LONGEST_VIEW),
      ...(text.length > LONGEST_VIEW && { cut: text.length - LONGEST_VIEW }),
      ...(!isPlain(unwrap(sent)) && {
        rows: rowsOf(sent)
          .slice(0, MOST_ROWS)
          .map(([label, value]) => [label, value.slice(0, LONGEST_VIEW)]),
      }),
      answers: answersOf(gathered, path, written[at]!),
    };
  });
}
