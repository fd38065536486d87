import { claimsPassedOn, disagreementIn, isBlanketPromise } from '../guess/promise/index.js';
import { listOf } from '../json/lists.js';
import type { BrokenPromise } from '../model/audit.js';
import type { AuditEvidence, Evidence, PathEvidence } from '../model/evidence.js';
import { handoffWording } from '../notation/handoff.js';
import { sentPlace } from './shared/effects.js';
import { at, inContract } from './shared/places.js';
import { blanketWords, lacksAPart, quote } from './shared/promises.js';
import { recipient } from './shared/recipient.js';
import { blocksItsWording, type Draft, type Rule } from './shared/rule.js';
import { lineAfter } from './shared/supported-line.js';

interface Mismatch {
  text: string;
  question?: string;
  isLost?: boolean;
}

const FAULTS = {
  'asks-answered': (ask: string, who: string) => `says that the ${who} will ask "${ask}", which is answered`,
  blanket: (ask: string, who: string) => `promises everything, and the ${who} will ask "${ask}"`,
  unnamed: (ask: string, who: string) => `does not say that the ${who} will ask "${ask}"`,
  'claims-open': (ask: string, who: string) => `says that the ${who} has the answer to "${ask}", which it will ask`,
};

/** What is said after this path's handoff. Several messages are one utterance; several variants are each their own. */
function utterances({ spec, wording }: Evidence, id: string, path: PathEvidence): string[] {
  const { source } = spec.wording[id]!;
  const texts = path.wording[id] ?? wording[id] ?? [];
  if ('sent' in source || 'result' in source) return [texts.join(' ')];
  // Nothing says that a fixed line is spoken when the agent knows that the transfer failed.
  return path.handoff!.claimsSuccess ? texts : [];
}

function mismatches(evidence: Evidence, id: string, path: PathEvidence, text: string): Mismatch[] {
  const { spec } = evidence;
  const isBlanket = isBlanketPromise(text);
  if (!path.handoff!.delivered)
    return isBlanket || claimsPassedOn(text)
      ? [{ text: 'says that details were passed on, and no package was delivered' }]
      : [];
  // A line that tells of a part which was refused need not list the open questions.
  if (path.handoff!.isPartlyRefused && !path.handoff!.claimsSuccess && !isBlanket) return [];
  const { promises = [] } = spec.wording[id]!;
  return path.verdicts.flatMap((verdict): Mismatch[] => {
    const { id: question, status, viaModel } = verdict;
    const { ask, spokenAs } = spec.questions[question]!;
    const because = (what: string): Mismatch[] => [{ text: what, question, isLost: status === 'lost' }];
    if (status === 'unknown' || status === 'not-applicable') return [];
    if (isBlanket && lacksAPart(evidence, verdict) && disagreementIn(text, listOf(spokenAs), false) === 'blanket')
      return because(`promises everything, and only a part of the answer to "${ask}" arrives`);
    if (viaModel) return isBlanket ? because(`promises everything, and "${ask}" is up to the model`) : [];
    const fault = disagreementIn(text, listOf(spokenAs), status === 'answered');
    if (fault !== 'unnamed' || listOf(spokenAs).length > 0)
      return fault ? because(FAULTS[fault](ask, recipient(evidence))) : [];
    const isPromised = status === 'lost' && (promises === 'everything' || promises.includes(question));
    return isPromised ? because(FAULTS['claims-open'](ask, recipient(evidence))) : [];
  });
}

function spokenInLog(evidence: AuditEvidence, broken: BrokenPromise): Draft {
  const { spec } = evidence;
  const { conversation, turn, file, line, text, stillNeeds, fault = 'blanket', questions = [], uncertain } = broken;
  const facts = questions.map((question) => spec.questions[question]!.fact);
  return {
    question: questions[0],
    fact: facts[0],
    facts,
    uncertain,
    place: { file, line },
    harm: `In conversation ${conversation}, turn ${turn}, the customer was misled about what the ${recipient(evidence)} will ask: ${quote(text)}`,
    details: [
      ...questions.map((question): [string, string] => [
        'it',
        FAULTS[fault](spec.questions[question]!.ask, recipient(evidence)),
      ]),
      ['still needed', stillNeeds.join(', ') || 'nothing'],
    ],
    fix:
      uncertain && fault === 'blanket'
        ? "The line also warns of questions. If they are the open ones, add its words to each one's spokenAs."
        : 'Send the line from code, composed from the list of open questions, so that no model rewords it.',
    fixSpeaks: !(uncertain && fault === 'blanket'),
  };
}

export const promiseMismatch: Rule<'promise-mismatch'> = {
  id: 'promise-mismatch',
  severity: 'error',
  description: 'The customer is misled about what comes next.',
  needs: 'paths',
  blocks: blocksItsWording,
  audit: (evidence) => (evidence.audit.promises?.broken ?? []).map((broken) => spokenInLog(evidence, broken)),
  check: (evidence) =>
    handoffWording(evidence.spec).flatMap(([id, { spoken }]): Draft[] => {
      const paths = spoken === 'after' ? evidence.paths.filter(({ handoff }) => handoff) : [];
      const cases = paths.flatMap((path) =>
        utterances(evidence, id, path).map((text) => ({ path, text, found: mismatches(evidence, id, path, text) })),
      );
      const first = cases.find(({ found }) => found.length > 0);
      if (!first) return [];
      const { path, text, found } = first;
      const questions = found.flatMap(({ question }) => question ?? []);
      const facts = questions.map((question) => evidence.spec.questions[question]!.fact);
      return [
        {
          wording: id,
          journey: path.journey,
          question: questions[0],
          fact: facts[0],
          facts,
          causedBy: found.every(({ isLost }) => isLost) ? questions : [],
          place: inContract(evidence, `wording.${id}`),
          harm: `Wording "${id}" misleads the customer about what the ${recipient(evidence)} will ask: ${quote(text)}`,
          details: [
            ...found.map((mismatch): [string, string] => ['it', mismatch.text]),
            ['reads', blanketWords(text)],
            ['handoff', at(sentPlace(evidence, path))],
            ['supported', path.handoff!.delivered ? JSON.stringify(lineAfter(evidence, path)) : undefined],
          ],
          fix: 'Compose the line from the list of open questions, and name each as its spokenAs does.',
        },
      ];
    }),
};
