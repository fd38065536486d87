import type { ContractResult } from '../../../model/report.js';
import type { ContractReview, WordingReview } from '../../../model/review.js';
import { blocksOf, cards, code, list, note, paragraph, section, table, unmeasured } from '../blocks.js';
import type { Block, Card, Section, Status } from '../document.js';
import { FACT_STATUS, fieldsOf, worstFirst, writersOf } from './facts.js';

const MOST_TEXTS = 6;

/** An approval does not outlive the evidence for it, so a block comes first. */
export function approvalOf({ id, blocks }: WordingReview, { wording }: ContractResult): Status {
  const isApproved = wording.some((entry) => entry.id === id && entry.approved);
  if (blocks.length > 0) return { tone: 'bad', label: isApproved ? 'Approved, but now blocked' : 'Blocked' };
  return isApproved ? { tone: 'good', label: 'Approved' } : { tone: 'warn', label: 'Awaits approval' };
}

function scopeOf({ spoken, everything, questions, receipt }: WordingReview): string {
  if (receipt !== undefined) return `Said as the receipt of ${receipt}.`;
  if (spoken === 'after') return 'Said after the package is sent. It must be true of each of the desk’s questions.';
  if (everything) return 'Said before the handoff. It promises that nothing will need repeating.';
  return `Said before the handoff. It promises ${questions.length > 0 ? 'that these parts will not need repeating' : 'nothing'}.`;
}

function cardOf(wording: WordingReview, contract: ContractResult, { facts }: ContractReview): Card {
  const { id, blocks, questions, rephrased } = wording;
  const texts = contract.wording.find((entry) => entry.id === id)?.texts ?? [];
  const status = approvalOf(wording, contract);
  return {
    title: `Wording “${id}”`,
    status,
    blocks: blocksOf(
      texts.slice(0, MOST_TEXTS).map((text): Block => ({ kind: 'quote', text })),
      texts.length > MOST_TEXTS &&
        note(`Showing ${MOST_TEXTS} of ${texts.length} forms. The JSON report has them all.`),
      texts.length === 0 && unmeasured('No journey said it.'),
      texts.some((text) => /\{\S+\}/.test(text)) && note('A name in braces stands for a detail of that conversation.'),
      rephrased && note('A model may reword this before the customer hears it.'),
      blocks.length > 0 && [paragraph('What blocks approval:'), ...list(blocks.map(({ harm }) => harm))],
      status.tone === 'warn' &&
        paragraph(
          'Nothing blocks it. If it reads well, have it approved with ',
          code(`deskcheck approve ${contract.id}`),
          '.',
        ),
      paragraph(scopeOf(wording)),
      table(
        ['Part of the promise', 'Desk’s question', 'Package field', 'Written by', 'Result'],
        worstFirst(facts.filter(({ question }) => questions.includes(question))),
        (path) => [path.spokenAs ?? path.question, path.ask, fieldsOf(path), writersOf(path), FACT_STATUS[path.state]],
      ),
    ),
  };
}

export function wordingSection(contract: ContractResult, review: ContractReview): Section {
  return section(
    'What the customer is promised',
    review.wording.length === 0 && unmeasured('The contract names no wording, so no promise was checked.'),
    cards(review.wording, (wording) => cardOf(wording, contract, review)),
  );
}
