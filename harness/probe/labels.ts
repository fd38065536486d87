// Reads what a field shows for each member of a choice, and finds the member that it shows wrongly.
import { isCatchAll, isNeutral } from '../guess/values.js';
import { ownValue } from '../json/values.js';
import { plainText, shows } from '../match/shows.js';
import type { Question } from '../model/contract.js';
import type { LabelFault, Labels } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { phraseOf } from '../text/words.js';

type Row = Labels['rows'][number];
/** A row, with all the text of its field. */
type Seen = Row & { text: Scalar | undefined };

/** A field's label for each member: its text, without the words at either end that all members share. */
export function rowsOf(members: Scalar[], texts: (Scalar | undefined)[]): Seen[] {
  const words = texts.map((text) => String(text ?? '').match(/[\p{L}\p{N}_-]+|[^]/gu) ?? []);
  const shortest = Math.min(...words.map(({ length }) => length));
  const sharedBy = (most: number, index: (count: number) => number): number => {
    let count = 0;
    while (count < most && words.every((list) => list.at(index(count)) === words[0]!.at(index(count)))) count++;
    return count;
  };
  const start = sharedBy(shortest, (count) => count);
  const end = sharedBy(shortest - start, (count) => -1 - count);
  const isSentence = words.some(({ length }) => length > 9) || start + end > 3;
  return members.map((member, at) => {
    const text = texts[at];
    const label = isSentence
      ? words[at]!.slice(start, words[at]!.length - end)
          .join('')
          .trim()
      : (text ?? '');
    // "Not urgent" beside "Urgent" differs by one word, and the other is then left with none.
    const whole = label === '' && isSentence && typeof member === 'boolean' ? text : label;
    return {
      member,
      text,
      label: whole === undefined || /^\s*(undefined|null)?\s*$/.test(String(whole)) ? null : whole,
    };
  });
}

export const names = ({ label }: Row, member: Scalar): boolean =>
  label !== null && shows(label, phraseOf(String(member)), true);

export function pinnedFault(rows: Seen[], labels: NonNullable<Question['labels']>): LabelFault | undefined {
  for (const { member, label, text } of rows) {
    const wanted = ownValue(labels, String(member));
    if (wanted === undefined) continue;
    const has = (pinned: Scalar): boolean =>
      [label, text].some((shown) => String(shown) === String(pinned)) ||
      (typeof text === 'string' &&
        shows(rows.every((row) => row.text === text) ? text : (label ?? ''), pinned, true)) ||
      (typeof pinned === 'string' && /\s/.test(pinned) && shows(text, pinned, true));
    // "Not verified" shows "Verified" too.
    const isLonger = (other: Scalar | null): boolean =>
      other !== null && plainText(other) !== plainText(wanted!) && shows(other, wanted!, true) && has(other);
    const fits = wanted === null ? label === null : has(wanted) && !Object.values(labels).some(isLonger);
    if (!fits) return { kind: 'other-label', member, label, other: wanted };
  }
  return undefined;
}

export function memberFault(rows: Row[], row: Row): LabelFault | undefined {
  const { member, label } = row;
  const about = { member, label };
  const others = rows.filter((other) => other !== row);
  if (names(row, member)) return undefined;
  const sharing = others.find((other) => other.label === label);
  if (label === null) return isNeutral(member) && !sharing ? undefined : { kind: 'unmapped', ...about };
  if (sharing) return { kind: 'shared-label', ...about, other: sharing.member };
  // Numbers are often turned round or shifted on purpose, as from a severity to a priority.
  const isTaken = (other: Row): boolean =>
    typeof other.member === 'string' &&
    !/^\d+$/.test(other.member) &&
    !names(other, other.member) &&
    (isNeutral(other.member) ? plainText(label) === plainText(other.member) : names(row, other.member));
  const named = others.find(isTaken);
  if (named) return { kind: 'other-name', ...about, other: named.member };
  const isAlone = others.every((other) => names(other, other.member) || isNeutral(other.member));
  return isCatchAll(label) && !isNeutral(member) && isAlone ? { kind: 'unmapped', ...about } : undefined;
}
