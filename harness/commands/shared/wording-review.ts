import { promisesIn } from '../../guess/promise/index.js';
import { unique } from '../../json/lists.js';
import type { Evidence } from '../../model/evidence.js';
import type { Finding } from '../../model/report.js';
import type { FactPath, WordingReview } from '../../model/review.js';
import { isRephrased } from '../../notation/handoff.js';
import { approvalBlocks, changesSinceApproval, isErrorRule } from '../../rules/index.js';
import { linesOf, nearMissesOf, reachOf, variantsOf } from '../../rules/shared/promises.js';
import { lineBefore } from '../../rules/shared/supported-line.js';
import { isAgentError } from './judge.js';

/** A line is false if a fault was seen. If it is blocked only by what could not be measured, it is unproved. */
function truthOf(blocks: Finding[], facts: FactPath[]): WordingReview['truth'] {
  const isUnknown = (fact: string): boolean => facts.some((path) => path.fact === fact && path.state === 'unknown');
  const isFault = ({ rule, facts: named }: Finding): boolean => isErrorRule(rule) && !named?.every(isUnknown);
  return blocks.length === 0 ? 'true' : blocks.some(isFault) ? 'false' : 'unproved';
}

export function wordingReviews(evidence: Evidence, findings: Finding[], facts: FactPath[]): WordingReview[] {
  return Object.entries(evidence.spec.wording).map(([id, wording]) => {
    const { spoken, source } = wording;
    const { everything, questions } = reachOf(evidence, id);
    const [own, changes] = [approvalBlocks(evidence, [id]), changesSinceApproval(evidence, id)];
    // No wording is approved while any error stands.
    const blocks = own.length === 0 && changes ? findings.filter(isAgentError) : own;
    // A narrower line mends nothing where the transfer itself fails.
    const isTooWide =
      own.some(({ rule }) => rule === 'promise-too-wide') &&
      own.every(({ wording: about, question }) => about ?? question);
    const blanket = linesOf(evidence, id)
      .flatMap(promisesIn)
      .find(({ isNearMiss }) => !isNearMiss);
    return {
      id,
      spoken,
      everything,
      questions: [...questions],
      rephrased: isRephrased(wording),
      isSaidByCode: 'sent' in source || 'receipt' in source,
      ...('receipt' in source && { receipt: source.receipt }),
      blocks: blocks.map(({ rule, message }) => ({ rule, harm: message.split('\n')[0]! })),
      truth: truthOf(own, facts),
      unmet: unique(own.flatMap((block) => (block.wording === id ? (block.facts ?? []) : []))),
      variants: variantsOf(evidence, id).map(({ text, line, isFailure, story }) => ({
        text,
        line,
        when: !story ? 'untested' : isFailure ? 'failure' : 'other',
      })),
      changes,
      blanket: blanket && { sentence: blanket.sentence, words: blanket.words },
      nearMisses: nearMissesOf(evidence, id),
      instead: isTooWide ? lineBefore(evidence).text : undefined,
    };
  });
}
