import { findBlanketPromise } from '../guess/promise/index.js';
import { firstOfEach } from '../json/lists.js';
import { plainText } from '../match/shows.js';
import type { Question } from '../model/contract.js';
import type { Evidence, SourceEvidence } from '../model/evidence.js';
import { toolPlace } from './shared/places.js';
import { promiseWritten } from './shared/promises.js';
import type { Draft, Rule } from './shared/rule.js';
import { shortfallOf } from './shared/shortfall.js';
import { lineBefore } from './shared/supported-line.js';

/** A promise, and where it is made. */
type Made = Pick<Draft, 'place' | 'journey'> & { promise: string };

function inRuns(evidence: SourceEvidence): Made[] {
  return (evidence.paths ?? []).flatMap(({ journey, promises = [] }) =>
    promises.map(({ text, at, tool }) => ({ promise: text, journey, place: at ?? toolPlace(evidence, tool) })),
  );
}

/** Whether two texts have the same sentence. A `{placeholder}` in either stands for any words. */
function hasSentence(text: string, sentence: string): boolean {
  const isIn = (whole: string, part: string): boolean =>
    part.split(/\{[^{}]*\}/).every((piece) => plainText(whole).includes(plainText(piece)));
  const promise = findBlanketPromise(text);
  return isIn(text, sentence) || (promise !== undefined && isIn(sentence, promise));
}

/** What the runs show that the desk will lack or ask, whoever promises that it will not. */
function unmetBy(known: SourceEvidence): { fact: string; how: string; text: string }[] {
  const { spec, paths = [], explored = [], wording = {} } = known;
  if (!spec || !paths.some(({ handoff }) => handoff?.delivered)) return [];
  const evidence = { ...known, spec, wording, paths: [...paths, ...explored] };
  const { broken, loose } = shortfallOf(evidence, { everything: true, questions: Object.keys(spec.questions) });
  const asked = (how: string, { fact, ask }: Question): ReturnType<typeof unmetBy>[number] => ({
    fact,
    how,
    text: `${fact}   "${ask}"`,
  });
  return [
    ...broken.flatMap(({ verdict, question }) => (verdict.status === 'unknown' ? [] : asked('asked again', question))),
    ...Object.values(spec.questions).flatMap((question) => (question.alwaysAsk ? asked('always asked', question) : [])),
    ...loose.map(({ fact }) => ({ fact, how: 'not sent', text: fact })),
  ];
}

export const promiseUnchecked: Rule<'promise-unchecked'> = {
  id: 'promise-unchecked',
  severity: 'warning',
  description: 'The customer may be promised more than the desk gets.',
  needs: 'scan',
  check(evidence) {
    const { scan, wording = {}, variants = {} } = evidence;
    const covered = [
      ...Object.values(wording).flat(),
      ...Object.values(variants)
        .flat()
        .map(({ line }) => line),
    ];
    const written = firstOfEach(scan.texts ?? [], ({ text }) => text).flatMap(
      (text): Made | [] => promiseWritten(text) ?? [],
    );
    const said = inRuns(evidence).filter(
      ({ promise }) => !written.some((other) => hasSentence(other.promise, promise)),
    );
    const unmet = unmetBy(evidence);
    return [...written, ...firstOfEach(said, ({ promise }) => promise)]
      .filter(({ promise }) => !covered.some((text) => hasSentence(text, promise)))
      .map(({ promise, ...where }) => ({
        ...where,
        subject: [promise],
        facts: unmet.map(({ fact }) => fact),
        harm: `This promises that the person who takes over will have everything, and ${unmet.length > 0 ? 'they will not' : 'nothing checks that they do'}.`,
        details: [
          ['says', `"${promise}"`],
          ...unmet.map(({ how, text }): [string, string] => [how, text]),
          ['supported', unmet.length > 0 ? JSON.stringify(lineBefore(evidence as Evidence).text) : undefined],
        ],
        fix: `Name what is passed on, or put the wording in ${evidence.spec ? 'the' : 'a'} contract, which proves it.`,
      }));
  },
};
