import type { Evidence, PathEvidence } from '../model/evidence.js';
import { claimsPassedOn, isBlanketPromise, mentionOf } from '../promise/index.js';
import { handoffWording } from '../value/receipt.js';
import { listOf } from '../value/text.js';
import { inContract } from './shared/places.js';
import { quote } from './shared/promises.js';
import type { Draft, Rule } from './shared/rule.js';

interface Mismatch {
  text: string;
  question?: string;
  isLost?: boolean;
}

/** What is said after this path's handoff. Several messages are one utterance; several variants are each their own. */
function utterances({ spec, wording }: Evidence, id: string, path: PathEvidence): string[] {
  const { source } = spec.wording[id]!;
  const texts = path.wording[id] ?? wording[id] ?? [];
  if ('sent' in source || 'result' in source) return [texts.join(' ')];
  // Nothing says that a fixed line is spoken when the agent knows that the transfer failed.
  return path.handoff!.delivered || !path.handoff!.admitsFailure ? texts : [];
}

function mismatches({ spec }: Evidence, id: string, path: PathEvidence, text: string): Mismatch[] {
  const isBlanket = isBlanketPromise(text);
  if (!path.handoff!.delivered)
    return isBlanket || claimsPassedOn(text)
      ? [{ text: 'says that details were passed on, and no package was delivered' }]
      : [];
  const { promises = [] } = spec.wording[id]!;
  return path.verdicts.flatMap(({ id: question, status, viaModel }): Mismatch[] => {
    const { ask, spokenAs } = spec.questions[question]!;
    const mentions = listOf(spokenAs)
      .map((phrase) => mentionOf(text, phrase))
      .filter((mention) => mention !== 'absent');
    const because = (what: string): Mismatch[] => [{ text: what, question, isLost: status === 'lost' }];
    const saysToAsk = mentions.length > 0 && mentions.every((mention) => mention === 'to-ask');
    if (status === 'unknown') return [];
    if (viaModel) return isBlanket ? because(`promises everything, and "${ask}" is up to the model`) : [];
    if (status === 'answered') {
      return saysToAsk ? because(`says that the desk will ask "${ask}", which is answered`) : [];
    }
    // However wide the rest of the line is, the customer has been warned of this one.
    if (saysToAsk) return [];
    if (isBlanket) return because(`promises everything, and the desk will ask "${ask}"`);
    if (mentions.length === 0 && listOf(spokenAs).length > 0)
      return because(`does not say that the desk will ask "${ask}"`);
    const isPromised =
      status === 'lost' && mentions.length === 0 && (promises === 'everything' || promises.includes(question));
    const saysPassed = mentions.length > 0 && mentions.every((mention) => mention === 'passed');
    return isPromised || saysPassed ? because(`says that the desk has the answer to "${ask}", which it will ask`) : [];
  });
}

export const promiseMismatch: Rule = {
  id: 'promise-mismatch',
  severity: 'error',
  needs: 'paths',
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
          harm: `Wording "${id}" misleads the customer about what the desk will ask: ${quote(text)}`,
          details: found.map((mismatch) => ['it', mismatch.text]),
          fix: 'Compose the line from the list of open questions, and name each as its spokenAs does.',
        },
      ];
    }),
};
