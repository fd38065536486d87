import type { Audit, LogPlace } from '../../../model/audit.js';
import { gapsIn } from '../../audit-gaps.js';
import { code, counted, note, paragraph, section, share, table, unmeasured } from '../blocks.js';
import { figure, type Block, type Section, type Text } from '../document.js';

export function placeOf({ conversation, turn, file, line }: LogPlace): Text {
  return [`${conversation}, turn ${turn}\n`, code(line ? `${file}:${line}` : file)];
}

/** Says what the figures of a section leave out, in the words of the text report. */
export function leftOut(gaps: string): Block | false {
  return gaps !== '' && paragraph({ tone: 'warn', label: 'Not in these figures' }, ` ${gaps}.`);
}

export function loggedReceiptsSection(audit: Audit): Section {
  const { logs, receipts } = audit;
  const title = 'Receipts in saved conversations';
  if (!logs) return section(title, unmeasured('No saved conversation was read.'));
  const { conversations, misses, saidTwice, authorInferred } = logs;
  const { issued, delivered, sameTurn, byTool, byModel } = receipts;
  const sample = counted(conversations, 'conversation');
  if (issued === 0)
    return section(
      title,
      unmeasured(`No action that the contract lists under receipts was seen to return a reference in the ${sample}.`),
    );
  const rows: [string, number][] = [
    ['Reached the customer at some time', delivered],
    ['Reached the customer in the same turn', sameTurn],
    ['In the same turn, sent by the tool', byTool],
    ['In the same turn, said by the model', byModel],
    ['Said more than once', saidTwice],
  ];
  return section(
    title,
    leftOut(gapsIn(audit, 'logs')),
    paragraph(
      `Actions returned ${counted(issued, 'reference')} in ${sample}. Each should reach the customer before they speak again.`,
    ),
    table(['What became of them', 'References'], rows, ([label, part]) => [label, share(part, issued)]),
    authorInferred > 0 &&
      note(
        `For ${figure(authorInferred)} of the ${figure(sameTurn)} in the same turn, the log does not say who spoke, so that is inferred.`,
      ),
    issued > sameTurn && paragraph(`${counted(issued - sameTurn, 'reference')} missed the turn:`),
    table(
      ['Conversation', 'Action', 'Reference', 'Result'],
      misses,
      (miss) => [
        placeOf(miss),
        code(miss.tool),
        code(miss.reference),
        miss.deliveredIn === undefined
          ? { tone: 'bad', label: 'Never arrived' }
          : { tone: 'warn', label: `Late, in turn ${miss.deliveredIn}` },
      ],
      issued - sameTurn - misses.length,
    ),
  );
}
