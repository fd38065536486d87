import { likely } from '../guess/likely.js';
import { fixForOpenEnd } from './shared/effects.js';
import { at, columns, inContract, originPlace } from './shared/places.js';
import { reachOf } from './shared/promises.js';
import { about, factsLeft, questionsWhere, type Sighting } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';
import { writtenKeys } from './shared/writers.js';

const GIVE_ANOTHER =
  "In the contract's otherValues, list a second value that the tool accepts, with a backend reply for it if it needs one.";

const NO_OTHER_VALUE =
  'every other value that was tried was turned down, or went to a stub that gives the same reply to any';

function fixFor({ verdict: { id, isOutdated, mayBeIn, openEnd }, question }: Sighting): string {
  if (openEnd) return fixForOpenEnd(openEnd);
  if (mayBeIn === undefined) return isOutdated ? 'Mend that write.' : GIVE_ANOTHER;
  return `If that field answers the question, add to questions.${id}: field: '${mayBeIn}'. If not, send ${question.fact} itself.`;
}

export const factUnknown: Rule<'fact-unknown'> = {
  id: 'fact-unknown',
  severity: 'warning',
  description: 'A loss or a leak could go unseen.',
  needs: 'runs',
  blocks({ question, fact }, id, evidence) {
    const { everything, questions } = reachOf(evidence, id);
    if (question !== undefined) return questions.includes(question);
    return everything && factsLeft(evidence, 'unknown').some((account) => account.said && account.fact === fact);
  },
  check(evidence) {
    // A handoff that is itself unknown has one finding for all its questions.
    const paths = evidence.paths.filter(({ handoff }) => !handoff?.openEnd);
    const unknown = questionsWhere({ ...evidence, paths }, ({ status }) => status === 'unknown');
    const questions = unknown.map((sighting): Draft => ({
      ...about(sighting),
      place: originPlace(evidence, sighting.question.fact, sighting.verdict.origin),
      harm: `It is not known whether the ${recipient(evidence)} gets the answer to "${sighting.question.ask}", so no wording that covers it can be approved.`,
      details: [['because', columns(sighting.verdict.doubt, at(sighting.verdict.openEnd?.at))]],
      fix: fixFor(sighting),
    }));
    const facts = factsLeft({ ...evidence, paths }, 'unknown').map(({ fact, origin, journey, openEnd }): Draft => ({
      fact,
      journey,
      place: originPlace(evidence, fact, origin),
      harm: `It is not known whether what ${fact} says reaches the ${recipient(evidence)}, so a promise of everything cannot be approved.`,
      details: [['because', openEnd ? columns(openEnd.cause, at(openEnd.at)) : NO_OTHER_VALUE]],
      fix: `${openEnd ? fixForOpenEnd(openEnd) : GIVE_ANOTHER} Or declare it in internal.`,
    }));
    const unseen = evidence.spec.secrets.filter(
      (secret) => !evidence.paths.some((path) => path.secretsSeen.includes(secret)),
    );
    const secrets = unseen.map((secret): Draft => ({
      fact: secret,
      place: inContract(evidence, 'secrets'),
      harm: `The secret ${secret} has no value in any journey, so it is not known whether it would leak.`,
      details: [
        [
          'likely',
          likely(
            secret,
            writtenKeys(evidence).filter((key) => !evidence.spec.secrets.includes(key)),
          ),
        ],
      ],
      fix: 'Add a journey that gives it one, or correct its name.',
    }));
    return [...questions, ...facts, ...secrets];
  },
};
