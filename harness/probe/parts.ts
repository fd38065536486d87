// What it means that fields show some of a value, and not all of it as it was given.
import { isFunctionWord } from '../guess/speech.js';
import { MASK } from '../match/formats.js';
import { shows, tokensOf } from '../match/shows.js';
import { tokenise } from '../match/text.js';
import type { Scalar } from '../model/json.js';
import type { Subject } from './alter.js';
import { otherValue } from './other-value.js';
import type { Replayer } from './replayer.js';

/** What stands before a number or a name, and tells nothing that the field's own name does not. */
const PREFIX = /^(\p{L}{1,4}[-_#: ]?(?=\d+$)|(mr|mrs|ms|mx|dr)\.? |https?:\/\/(www\.)?)/iu;
/** With more words missing than this, a text has been cut and not abbreviated. */
const MOST_MISSING = 8;

/**
 * Whether all of a value is in these fields. A word that they do not show may be there in another form, as "Ln" is "Lane". It is
 * lost if they stay the same when that word alone is altered.
 */
export async function isReformatted(replayer: Replayer, subject: Subject, fields: string[]): Promise<boolean> {
  const { value } = subject.version;
  const text = String(value);
  const shown = new Set(fields.flatMap((field) => tokensOf(String(replayer.base.fields.get(field) ?? ''))));
  const from = PREFIX.exec(text)?.[0].length ?? 0;
  const missing = tokenise(text).filter(
    ({ word, start }) => start >= from && !shown.has(word) && !isFunctionWord(word),
  );
  if (missing.length > MOST_MISSING) return false;
  for (const { start, end } of missing.toReversed()) {
    const word = text.slice(start, end);
    // A digit is also turned down, since one more may make a date that does not exist.
    const others = [
      otherValue(word, 'last'),
      otherValue(word, 'first'),
      ...(/\d$/.test(word) ? [otherValue(word, 'last', 9)] : []),
    ];
    const changed = others.map((other) => text.slice(0, start) + other + text.slice(end));
    const replays = await Promise.all(
      changed.map((to) => replayer.alter(subject, typeof value === 'number' ? Number(to) : to)),
    );
    const moved = replays.flatMap((replay) =>
      replay ? replayer.steadyMoves(replay).some(({ field }) => fields.includes(field)) : [],
    );
    if (moved.length === 0 || moved.includes(false)) return false;
  }
  return true;
}

/** The digits that a text has in place of a number: cut short, without its first zeros, or rounded. A mask is none of these. */
export function numberSpoilt(text: Scalar, value: Scalar): string | undefined {
  const digits = /^\S*?(\d{5,})$/.exec(String(value))?.[1];
  if (digits === undefined || shows(text, digits) || MASK.test(String(text))) return undefined;
  return (String(text).match(/\d{4,}/g) ?? []).find(
    (run) =>
      digits.startsWith(run) ||
      (value === digits && digits.replace(/^0+/, '') === run) ||
      (run.length === digits.length && run.length > 15 && run.slice(0, 14) === digits.slice(0, 14)),
  );
}

/** Whether a field is JSON or XML that was put together by hand, and that a quote or an ampersand in a value has broken. */
export function isMalformed(text: Scalar | undefined): boolean {
  if (typeof text !== 'string') return false;
  if (/^\s*<(\?xml|Response\b)/.test(text)) return /&(?!#?\w+;)/.test(text.replace(/<!\[CDATA\[[^]*?\]\]>/g, ''));
  // Text that is valid JSON has been opened into fields, so this is either broken or several values in a row.
  return /^\s*\[?\s*\{\s*"[^"]+"\s*:[^]*[}\]]\s*$/.test(text) && !/[}\]]\s*\n\s*[[{]/.test(text);
}
