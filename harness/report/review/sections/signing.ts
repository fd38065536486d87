// The first thing on the page: what the customer is told, beside what the desk gets.
import type { ContractResult, Finding } from '../../../model/report.js';
import type { ContractReview, DeskView, FactPath, WordingReview } from '../../../model/review.js';
import { wordsOf } from '../../../text/words.js';
import { blocksOf, capitalised, note, paragraph, section, table, unmeasured } from '../blocks.js';
import type { Block, Card, Inline, Section, Status } from '../document.js';
import { worstFirst } from './facts.js';
import { quoted, wordingCard } from './wording.js';

const AGAIN: Status = { tone: 'bad', label: 'Asked again' };

function rankOf({ truth, changes, blanket }: WordingReview): number {
  return [truth === 'false', truth === 'unproved', changes, blanket, true].findIndex(Boolean);
}

/** A promise in a prompt, a result or speech that the contract does not name. */
function ungatedCard({ subject = '', facts = [] }: Finding, paths: FactPath[]): Card {
  const asks = paths.filter(({ fact }) => facts.includes(fact)).map(({ ask }) => quoted(ask));
  return {
    title: 'Promised outside the contract',
    status: { tone: 'warn', label: 'Never approved' },
    blocks: [
      { kind: 'quote', text: subject },
      facts.length > 0
        ? paragraph(
            { tone: 'bad', label: 'Not true' },
            asks.length > 0
              ? ` The desk will ask: ${asks.join(', ')}`
              : ' Not all that the customer gives reaches the desk.',
          )
        : paragraph(
            { tone: 'warn', label: 'Not proved' },
            ' It promises everything, and can change with nobody’s approval.',
          ),
    ],
  };
}

/** The journey that shows most: one that loses an answer, or else the one with most answers. */
function exampleOf({ questions }: ContractResult, { desk }: ContractReview): DeskView | undefined {
  const weight = ({ journey }: DeskView): number =>
    questions
      .filter((question) => question.journey === journey)
      .reduce((sum, { status }) => sum + (status === 'lost' ? 1000 : status === 'answered' ? 1 : 0), 0);
  return desk.filter(({ answers }) => answers).sort((a, b) => weight(b) - weight(a))[0];
}

function answerOf({ question, ask, state }: FactPath, view: DeskView, { questions }: ContractResult): Inline[] {
  const { given, shown: value, label = '' } = view.answers!.find((answer) => answer.question === question) ?? {};
  // "Full" answers nothing until it is "Tier: full".
  const isPlain = label === '' || wordsOf(label).some((word) => wordsOf(`${question} ${ask}`).includes(word));
  const shown = value === undefined || isPlain ? value : `${capitalised(label)}: ${value}`;
  const { status } = questions.find(({ id, journey }) => id === question && journey === view.journey) ?? {};
  const said = given === undefined ? '' : ` The agent had ${quoted(given)}.`;
  if (status === 'lost') return [AGAIN, `\n${shown === undefined ? 'Nothing.' : `${quoted(shown)}.`}${said}`];
  if (status === 'unknown') return [{ tone: 'warn', label: 'Not known' }, `\n${said.trim()}`];
  if (state === 'always-asked') return ['Always asked, whatever is sent'];
  if (state === 'broken')
    return [{ tone: 'bad', label: 'Not always' }, `\n${shown ?? 'Nothing'} here, and lost or hidden in other tests`];
  if (status !== 'answered') return [status === 'open' ? 'Not given, so the desk asks' : 'Does not apply here'];
  return state === 'arrives' ? [shown ?? given ?? ''] : [{ tone: 'warn', label: 'At risk' }, `\n${shown ?? ''}`];
}

function answersOf(contract: ContractResult, review: ContractReview): Block[] {
  const { facts, desk } = review;
  if (facts.some(({ state }) => state === 'unreachable'))
    return [paragraph({ tone: 'bad', label: 'Nothing' }, ' No customer can get as far as the transfer.')];
  if (desk.some(({ shows }) => shows === 'hidden'))
    return [
      paragraph({ tone: 'bad', label: 'Not shown' }, ' A secret leaks, so no values are shown until that is mended.'),
    ];
  const view = exampleOf(contract, review);
  if (!view) return [paragraph({ tone: 'warn', label: 'Nothing' }, ' In no test was anything seen to reach the desk.')];
  if (facts.length === 0) return [unmeasured('The contract lists no questions for the desk.')];
  const inOrder = facts.some(({ state }) => state === 'broken') ? worstFirst(facts) : facts;
  return blocksOf(
    table(['The desk needs', 'It gets'], inOrder, (path) => [path.ask, answerOf(path, view, contract)]),
    note(`From the test conversation ${quoted(view.journey)}.`),
  );
}

/** Nothing is signed for a contract that has neither a line nor a handoff. */
export function signingSection(contract: ContractResult, findings: Finding[], title: string): Section | undefined {
  const { review } = contract;
  const hasHandoff = review?.desk.some(({ shows }) => shows !== 'no-handoff');
  if (!review || (!hasHandoff && review.wording.length === 0)) return undefined;
  const ungated = findings.filter(({ rule, contract: id }) => rule === 'promise-unchecked' && id === contract.id);
  const [broken, unproved] = [true, false].map((is) =>
    ungated.filter(({ facts }) => Boolean(facts) === is).map((finding) => ungatedCard(finding, review.facts)),
  ) as [Card[], Card[]];
  const lines = [
    ...broken,
    ...review.wording.toSorted((a, b) => rankOf(a) - rankOf(b)).map((one) => wordingCard(one, contract, review)),
    ...unproved,
  ];
  const told = blocksOf(
    lines.length > 0
      ? { kind: 'cards', cards: lines }
      : unmeasured('The contract names no line, and no promise of everything was found.'),
  );
  return section(title, {
    kind: 'columns',
    columns: [
      section('The customer is told', told),
      ...(hasHandoff ? [section('The desk gets', answersOf(contract, review))] : []),
    ],
  });
}

/** The contract that most needs its reader comes first. */
export function urgencyOf({ review }: ContractResult): number {
  const isBroken = review?.facts.some(({ state }) => state === 'broken' || state === 'unreachable');
  return Math.min(isBroken ? 1 : 5, ...(review?.wording.map(rankOf) ?? []));
}
