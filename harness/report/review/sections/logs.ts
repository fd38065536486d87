import type { Audit, LogPlace } from '../../../model/audit.js';
import { code, counted, joined, note, paragraph, section, share, table, unmeasured } from '../blocks.js';
import { figure, type Section, type Text } from '../document.js';

const PLACE = ['Conversation', 'Turn'];

function placeOf({ conversation, turn, file, line }: LogPlace): Text[] {
  return [[conversation, '\n', code(line ? `${file}:${line}` : file)], String(turn)];
}

export function loggedReceiptsSection({ logs, receipts }: Audit): Section {
  const title = 'Receipts in saved conversations';
  if (!logs) return section(title, unmeasured('No saved conversation was read.'));
  const { conversations, misses, saidTwice, authorInferred } = logs;
  const { issued, delivered, sameTurn, byTool, byModel } = receipts;
  const sample = counted(conversations, 'conversation');
  if (issued === 0)
    return section(
      title,
      unmeasured(`No action that the contract lists under receipts returned a reference in the ${sample}.`),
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
    paragraph(
      `Actions returned ${counted(issued, 'reference')} in ${sample}. Each should reach the customer before they speak again.`,
    ),
    table(['What became of them', 'References'], rows, ([label, part]) => [label, share(part, issued)]),
    authorInferred > 0 &&
      note(
        `For ${figure(authorInferred)} of the ${figure(sameTurn)} in the same turn, the log does not say who spoke, so that is inferred.`,
      ),
    issued > sameTurn && paragraph(`${counted(issued - sameTurn, 'reference')} missed the turn:`),
    table([...PLACE, 'Action', 'Reference', 'Result'], misses, (miss) => [
      ...placeOf(miss),
      code(miss.tool),
      code(miss.reference),
      miss.deliveredIn === undefined
        ? { tone: 'bad', label: 'Never arrived' }
        : { tone: 'warn', label: `Late, in turn ${miss.deliveredIn}` },
    ]),
  );
}

export function spokenPromisesSection({ logs, promises }: Audit): Section {
  const title = 'Promises as they were spoken';
  const { checked = 0, unchecked = 0, broken = [] } = promises ?? {};
  const without = `${counted(unchecked, 'handoff')} had no list of open questions to check against.`;
  if (checked === 0) {
    const why = logs ? 'No handoff was found in the saved conversations.' : 'No saved conversation was read.';
    return section(title, unmeasured(unchecked > 0 ? without : why));
  }
  return section(
    title,
    paragraph('A model may reword a promise. What it really said is checked against what the desk still had to ask.'),
    paragraph(
      broken.length > 0
        ? { tone: 'bad', label: `${figure(broken.length)} broken` }
        : { tone: 'good', label: 'None broken' },
      ` in ${counted(checked, 'handoff')} checked.`,
    ),
    unchecked > 0 && unmeasured(without),
    table([...PLACE, 'The customer heard', 'The desk still had to ask'], broken, (entry) => [
      ...placeOf(entry),
      `“${entry.text}”`,
      joined(entry.stillNeeds),
    ]),
  );
}
