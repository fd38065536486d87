import type { ContractResult } from '../../../model/report.js';
import type { ContractReview, DeskView } from '../../../model/review.js';
import {
  blocksOf,
  capitalised,
  cards,
  counted,
  joined,
  note,
  paragraph,
  section,
  table,
  unmeasured,
} from '../blocks.js';
import type { Card, Section, Status } from '../document.js';
import { labelsOf } from './facts.js';

const MOST_ASKS = 12;

function cardOf(
  { journey, text, cut, rows }: DeskView,
  { questions }: ContractResult,
  { facts }: ContractReview,
): Card {
  if (text === undefined)
    return {
      title: journey,
      status: { tone: 'warn', label: 'No package' },
      blocks: [paragraph('Nothing reached the desk.')],
    };
  const asks = (status: string): string[] =>
    questions
      .filter((question) => question.journey === journey && question.status === status)
      .map(({ id }) => `“${facts.find(({ question }) => question === id)?.ask ?? id}”`);
  const [lost, unknown, open] = [asks('lost'), asks('unknown'), asks('open')];
  const stuck = facts.flatMap(({ ask, flaw }) =>
    flaw?.kind === 'off-screen' && flaw.journey === journey ? `“${ask}”` : [],
  );
  const missing = lost.length + stuck.length;
  const status: Status | undefined =
    missing > 0 ? { tone: 'bad', label: `${counted(missing, 'answer')} lost` } : undefined;
  return {
    title: journey,
    status,
    blocks: blocksOf(
      rows
        ? table(['Field', 'Value'], rows, ([label, value]) => [capitalised(label), value || '(empty)'])
        : { kind: 'verbatim', text },
      !rows && cut !== undefined && note(`${counted(cut, 'more character')} not shown.`),
      lost.length > 0 && paragraph('Answered, but the desk will ask again: ', ...joined(lost, MOST_ASKS)),
      stuck.length > 0 && paragraph('In the package, but the screen does not follow it: ', ...joined(stuck, MOST_ASKS)),
      unknown.length > 0 && paragraph('Not known to arrive: ', ...joined(unknown, MOST_ASKS)),
      open.length > 0 && note('Not yet answered, so the desk will ask: ', ...joined(open, MOST_ASKS)),
    ),
  };
}

export function deskSection(contract: ContractResult, review: ContractReview): Section {
  const title = 'What the desk sees';
  const views = review.desk.filter(({ shows }) => shows !== 'no-handoff');
  const has = (kind: DeskView['shows']): boolean => views.some(({ shows }) => shows === kind);
  if (views.length === 0) return section(title, unmeasured('No journey hands off.'));
  if (review.facts.some(({ state }) => state === 'unreachable'))
    return section(title, paragraph({ tone: 'bad', label: 'Nothing' }, ' No customer can get as far as the transfer.'));
  if (has('hidden'))
    return section(
      title,
      paragraph(
        { tone: 'bad', label: 'Not shown' },
        ' A secret leaks, perhaps in a form that cannot be masked. The screens return when it is mended.',
      ),
    );
  return section(
    title,
    paragraph(
      has('screen')
        ? 'What the desk’s own code drew for each test conversation.'
        : 'All that the desk was sent in each test conversation. Its own screen may lay it out differently.',
    ),
    cards(views, (view) => cardOf(view, contract, review), true),
    ...review.facts.flatMap(labelsOf),
  );
}
