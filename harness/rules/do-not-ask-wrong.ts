import { firstOfEach } from '../json/lists.js';
import { pathText } from '../json/path.js';
import type { Evidence, HandoffEvidence, Verdict } from '../model/evidence.js';
import { deliveries } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Draft, Rule } from './shared/rule.js';
import { screenSource } from './shared/screen.js';

type List = NonNullable<HandoffEvidence['doNotAsk']>;

const FIX = 'Compute the list from the package that is sent.';

/** A desk that has only part of an answer, or cannot see it, may rightly ask. */
function isSettled({ status, viaModel, partial, offScreen, went }: Verdict): boolean {
  return status === 'answered' && !viaModel && !partial && !offScreen && !went;
}

function faultOf(evidence: Evidence, list: List, verdict: Verdict): Draft | undefined {
  const { id, status } = verdict;
  const { ask, alwaysAsk } = evidence.spec.questions[id]!;
  const reader = recipient(evidence);
  if (list.ids.includes(id)) {
    if (status !== 'open' && status !== 'lost') return undefined;
    const why = alwaysAsk ? 'it must always ask' : 'the package does not answer';
    return {
      causedBy: status === 'lost' ? [id] : [],
      harm: `The ${reader} is told not to ask "${ask}", which ${why}, so the customer's case goes on without the answer.`,
      fix: FIX,
    };
  }
  // An entry that names no question may be this one in other words. On top of a guessed heading, that is too little.
  if (!isSettled(verdict) || (list.hasOthers && list.guessed !== undefined)) return undefined;
  return {
    uncertain: list.hasOthers,
    harm: `The do-not-ask list leaves out "${ask}", which the package answers, so the customer will be asked again for nothing.`,
    fix: `${FIX} If it names the question another way, add that to the question's listedAs.`,
  };
}

export const doNotAskWrong: Rule<'do-not-ask-wrong'> = {
  id: 'do-not-ask-wrong',
  severity: 'error',
  description: 'The desk skips a question that it needs, or asks one for nothing.',
  needs: 'paths',
  check(evidence) {
    const { handoff, questions } = evidence.spec;
    const drafts = deliveries(evidence).flatMap((path): Draft[] => {
      const list = path.handoff.doNotAsk;
      if (!list) return [];
      const { guessed } = list;
      const { place, source } = screenSource(evidence, path);
      const name =
        guessed === undefined
          ? pathText(handoff.doNotAsk!)
          : `${guessed}, a guess. To hold every conversation to it, add doNotAsk: ${JSON.stringify(guessed)} to handoff`;
      return path.verdicts.flatMap((verdict) => {
        const fault = faultOf(evidence, list, verdict);
        if (!fault) return [];
        return {
          ...fault,
          ...{ journey: path.journey, question: verdict.id, fact: questions[verdict.id]!.fact, place },
          uncertain: fault.uncertain || guessed !== undefined,
          details: [['list', name], ['it names', list.ids.join(', ') || 'no question'], source],
        };
      });
    });
    const surestFirst = drafts.toSorted((a, b) => Number(a.uncertain) - Number(b.uncertain));
    return firstOfEach(surestFirst, ({ harm }) => harm);
  },
};
