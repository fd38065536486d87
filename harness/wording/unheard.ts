// A branch on the hour or on a backend's reply may be taken by no run. Its line still stands in the source, beside one that was heard.
import type { ScannedText } from '../model/scan.js';
import { fitsTemplate } from '../notation/template.js';
import { tidy } from '../text/tidy.js';

/** The strings that the source uses in the same way as one that is in these lines, and that are in none of them. */
export function unheardBeside(lines: string[], texts: ScannedText[]): ScannedText[] {
  const slotOf = ({ file, slot }: ScannedText): string => `${file} ${slot}`;
  const slotted = texts.flatMap((one) => (one.slot === undefined ? [] : { ...one, text: tidy(one.text) }));
  const heard = new Set(slotted.filter(({ text }) => lines.some((line) => fitsTemplate(line, text))));
  // A short string may be in a line only because a longer one has the same words.
  const isInAnother = ({ text }: ScannedText): boolean =>
    [...heard].some((other) => other.text !== text && other.text.includes(text));
  const slots = new Set([...heard].filter((one) => !isInAnother(one)).map(slotOf));
  return slotted.filter((one) => !heard.has(one) && slots.has(slotOf(one)));
}
