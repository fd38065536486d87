import type { Audit, BrokenPromise } from '../../../model/audit.js';
import { gapsIn } from '../../audit-gaps.js';
import { counted, joined, note, paragraph, section, table, unmeasured } from '../blocks.js';
import { figure, type Section, type Text } from '../document.js';
import { leftOut, placeOf } from './logs.js';

const FAULTS: Record<NonNullable<BrokenPromise['fault']>, string> = {
  blanket: 'It promises everything.',
  'claims-open': 'It claims an answer that the desk lacks.',
  'asks-answered': 'It says that the desk will ask what it already has.',
};

function rowOf(promise: BrokenPromise): Text[] {
  const { text, stillNeeds, fault, uncertain } = promise;
  return [
    placeOf(promise),
    `“${text}”`,
    stillNeeds.length > 0 ? joined(stillNeeds) : 'Nothing',
    [
      uncertain ? { tone: 'warn', label: 'In doubt' } : { tone: 'bad', label: 'Broken' },
      fault ? `\n${FAULTS[fault]}` : '',
    ],
  ];
}

export function spokenPromisesSection(audit: Audit): Section {
  const { logs, promises } = audit;
  const title = 'Promises as they were spoken';
  const { checked = 0, unchecked = 0, broken = [], brokenOmitted = 0, notMade = 0 } = promises ?? {};
  const without = `${counted(unchecked, 'handoff')} had no list of open questions to check against.`;
  if (checked === 0) {
    const why = logs ? 'No completed handoff was found in the saved conversations.' : 'No saved conversation was read.';
    return section(title, unmeasured(unchecked > 0 ? without : why));
  }
  const faulty = broken.length + brokenOmitted;
  return section(
    title,
    leftOut(gapsIn(audit, 'promises')),
    paragraph(
      'A model may reword a promise, so what it really said is checked against what the desk still had to ask. ',
      `Of ${counted(checked, 'handoff')} checked, ${faulty > 0 ? figure(faulty) : 'none'} had a promise that was broken or in doubt.`,
    ),
    table(['Conversation', 'The customer heard', 'The desk still had to ask', 'Result'], broken, rowOf, brokenOmitted),
    unchecked > 0 && unmeasured(without),
    notMade > 0 && note(`Left out: ${counted(notMade, 'transfer')}, refused or never confirmed.`),
  );
}
