// One card for each line that is being signed: what is said, whether it is true, and what has changed.
import { firstOfEach } from '../../../json/lists.js';
import type { ContractResult } from '../../../model/report.js';
import type { ApprovalChanges, ContractReview, FactPath, WordingReview } from '../../../model/review.js';
import { phraseOf } from '../../../text/words.js';
import { blocksOf, joined, list, note, paragraph, unmeasured } from '../blocks.js';
import type { Block, Card, Inline, Status } from '../document.js';

const TRUTH: Record<WordingReview['truth'], Status> = {
  false: { tone: 'bad', label: 'Not true' },
  unproved: { tone: 'warn', label: 'Not proved' },
  true: { tone: 'good', label: 'True of the transfer' },
};
const NEW: Status = { tone: 'warn', label: 'New' };

export const quoted = (text: string): string => `“${text}”`;

/** An approval does not outlive the evidence for it, so a block comes first. */
export function approvalOf({ blocks, changes }: WordingReview): Status {
  if (blocks.length > 0) return { tone: 'bad', label: changes ? 'Cannot be approved' : 'Approved, but now blocked' };
  if (!changes) return { tone: 'good', label: 'Approved' };
  return { tone: 'warn', label: changes.isNew ? 'Awaits approval' : 'Changed since approval' };
}

function titleOf({ spoken, receipt }: WordingReview): string {
  if (receipt !== undefined) return `Said after “${phraseOf(receipt)}”`;
  return spoken === 'before' ? 'Said before the transfer' : 'Said after the transfer';
}

const asksOf = (facts: FactPath[]): Inline[] =>
  joined(
    facts.map(({ ask }) => quoted(ask)),
    4,
  );

function whyFalse({ unmet, blocks }: WordingReview, facts: FactPath[]): Inline[] {
  if (facts.some(({ state }) => state === 'unreachable')) return ['No customer can get as far as the transfer.'];
  const asked = facts.filter(({ fact }) => unmet.includes(fact));
  const [unknown, again] = [true, false].map((is) => asked.filter(({ state }) => (state === 'unknown') === is));
  const others = unmet.filter((name) => !facts.some(({ fact }) => fact === name)).map(phraseOf);
  const isLost = again!.some(({ state }) => state === 'broken' || state === 'weak');
  const reasons = [
    again!.length > 0
      ? [isLost ? 'The desk will ask again: ' : 'It is wrong about whether the desk will ask: ', ...asksOf(again!), ' ']
      : [],
    unknown!.length > 0 ? ['No test could tell whether the desk gets: ', ...asksOf(unknown!), ' '] : [],
    others.length > 0 ? ['The customer also gives what the desk never gets: ', ...joined(others), '.'] : [],
  ].flat();
  return reasons.length > 0 ? reasons : [blocks[0]!.harm];
}

function truthOf(wording: WordingReview, facts: FactPath[]): Block {
  const { truth, spoken, everything, questions, receipt } = wording;
  if (truth !== 'true') return paragraph(TRUTH[truth], ' ', ...whyFalse(wording, facts));
  if (receipt !== undefined)
    return paragraph(
      { tone: 'good', label: 'True of the reference' },
      ' The reference is given when the action succeeds, and only then.',
    );
  if (spoken === 'after')
    return paragraph(TRUTH.true, ' In each test, it fits what the desk had and still had to ask.');
  if (everything)
    return paragraph(TRUTH.true, ' It promises everything, and each answer that the customer gave arrives.');
  if (questions.length === 0)
    return paragraph({ tone: 'none', label: 'No promise' }, ' It is not held to anything that the desk gets.');
  const promised = facts.filter(({ question }) => questions.includes(question));
  return paragraph(TRUTH.true, ' The desk gets the answer to ', ...asksOf(promised));
}

function changesOf({ removed, terms }: ApprovalChanges, facts: FactPath[]): Block[] {
  const asks = (ids: 'everything' | string[]): Inline[] => {
    if (ids === 'everything' || ids.length === 0) return [ids === 'everything' ? ids : 'nothing'];
    return joined(ids.map((id) => quoted(facts.find(({ question }) => question === id)?.ask ?? id)));
  };
  return list([
    ...removed.map((text) => ['No longer said: ', quoted(text)]),
    ...terms.map((term): Inline[] => {
      if (term.of === 'questions') return ['The desk’s questions changed: ', ...asks(term.ids)];
      if (term.of === 'spoken') return [`It was said ${term.was} the transfer.`];
      return ['It promised ', ...asks(term.was), ', and now promises ', ...asks(term.now)];
    }),
  ]);
}

export function wordingCard(wording: WordingReview, contract: ContractResult, { facts }: ContractReview): Card {
  const { id, blocks, truth, variants, changes, blanket, nearMisses, instead, rephrased, isSaidByCode } = wording;
  const texts = contract.wording.find((entry) => entry.id === id)?.texts ?? [];
  const ofLines = firstOfEach(variants, ({ line }) => line).map(({ line, when }) => ({
    parts: variants.filter((variant) => variant.line === line).map(({ text }) => text),
    when,
  }));
  const all = [...texts.map((text) => ({ parts: [text], when: 'other' })), ...ofLines].map(({ parts, when }) => ({
    text: parts.join(' '),
    isNew: changes?.isNew === false && parts.some((part) => changes.added.includes(part)),
    when,
  }));
  // What has changed is read first, and then what promises most. None is cut, since each is being signed.
  const rank = ({ text, isNew }: (typeof all)[number]): number =>
    isNew ? 0 : blanket && text.includes(blanket.sentence) ? 1 : 2;
  const [first, ...others] = all
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ text, isNew, when }) => ({
      when,
      block: { kind: 'quote', text: isNew ? [NEW, ' ', text] : text } satisfies Block,
    }));
  const group = (title: string, when: string): Block[] => {
    const quotes = others.filter((other) => other.when === when).map(({ block }) => block);
    return quotes.length > 0 ? [note(title), ...quotes] : [];
  };
  return {
    title: titleOf(wording),
    status: approvalOf(wording),
    blocks: blocksOf(
      first?.block ?? unmeasured('No test heard it.'),
      truthOf(wording, facts),
      truth === 'true' && note('Anything else that it promises was not tested, and is for you to judge.'),
      truth !== 'true' && blanket && note(`${quoted(blanket.words)} reads as a promise of everything.`),
      instead !== undefined && paragraph('This would be true: ', quoted(instead)),
      nearMisses.map((words) =>
        paragraph(
          { tone: 'warn', label: 'Read closely' },
          ` A customer may hear ${quoted(words)} as a promise of everything. It was not tested as one.`,
        ),
      ),
      rephrased &&
        paragraph(
          { tone: 'warn', label: 'May be reworded' },
          ' A model may put this in its own words, and promise more.',
        ),
      changes && changesOf(changes, facts),
      group('In other conversations:', 'other'),
      group('When something fails:', 'failure'),
      group('In the code, though no test came to it:', 'untested'),
      truth === 'true' &&
        blocks.length > 0 &&
        note('Another fault on this page must be mended before it can be approved.'),
      note(
        rephrased ? '' : isSaidByCode ? 'Code says it word for word. ' : 'The contract says that no model rewords it. ',
        all.some(({ text }) => /\{\S+\}/.test(text))
          ? 'A name in braces stands for a detail of that conversation. '
          : '',
        `The engineers call it ${quoted(id)}.`,
      ),
    ),
  };
}
