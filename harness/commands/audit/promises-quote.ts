import { toSentences } from '../../guess/promise/sentences.js';

const BREAK = /\n+|(?<=[.!?。！？](?:<\/\w{1,20}>|["'”’»)*_]){0,4})(?:[ \t]+|(?=<[a-z]))/gi;
/** The search is quadratic, and no agent says this many sentences in a turn. */
const MOST_PARTS = 200;

/** The part of a logged text that reads as this sentence, with its markup. */
function asLogged(text: string, sentence: string): string {
  if (text.includes(sentence)) return sentence;
  const cuts = [0, ...[...text.matchAll(BREAK)].map(({ 0: gap, index }) => index + gap.length), text.length];
  if (cuts.length > MOST_PARTS) return sentence;
  const holds = (part: string): boolean => toSentences(part).some((read) => read.text === sentence);
  const end = cuts.find((cut) => holds(text.slice(0, cut)));
  const start = end === undefined ? undefined : cuts.findLast((cut) => cut < end && holds(text.slice(cut, end)));
  return start === undefined ? sentence : text.slice(start, end).replace(/\s+/g, ' ').trim();
}

/** A sentence that was read from a text, in the words of the log, with `hide` applied. */
export function quoteFrom(text: string, sentence: string, hide: (text: string) => string): string {
  const logged = asLogged(text, sentence);
  const heard = toSentences(logged)
    .map((read) => read.text)
    .join(' ');
  // Markup can part a secret, as in "4<break/>8<break/>2", and it would then get past the mask.
  return hide(hide(heard) === heard ? logged : sentence);
}
