import { findClaims, REACH } from './claims.js';
import type { Language } from './language.js';
import { languages } from './languages/index.js';
import { form, type Pattern } from './pattern.js';
import { toSentences, type Sentence } from './sentences.js';
import { toWords } from './words.js';

/** How a line speaks of a detail: not at all, as still to be asked, as passed on, or with no clear direction. */
export type Mention = 'absent' | 'to-ask' | 'passed' | 'named';

type Frames = { context: Language['context']; toAsk: Pattern[]; passed: Pattern[] }[];

const adjacent: Frames = languages.map(({ context, mentions }) => ({ context, ...mentions.frames('@', '') }));

const listed: Frames = languages.map(({ context, mentions: { frames, listWord, verb } }) => ({
  context,
  ...frames(form`:? (@ | (${listWord} | ,){1,30} @ (?!${verb}))`, form`(${listWord} | ,){0,20}`),
}));

function directionsIn(frames: Frames, sentence: Sentence): Mention[] {
  return frames.flatMap(({ context, toAsk, passed }): Mention[] => [
    ...findClaims(toAsk, sentence, context).map((): Mention => 'to-ask'),
    ...findClaims(passed, sentence, context).map((): Mention => 'passed'),
  ]);
}

/** Gaps may fall anywhere inside the phrase, so that "e-mail" is "email". */
function toSearch(phrase: string): RegExp | undefined {
  const letters = [...toWords(phrase).replace(/[ ,;:]/g, '')];
  return letters.length > 0 ? new RegExp(`(?<= )${letters.join('[ ,;:]{0,5}')}(?= )`, 'g') : undefined;
}

function directionsOf(search: RegExp, sentence: Sentence): Mention[] {
  const words = sentence.lead.trimEnd() + sentence.words;
  return [...words.matchAll(search)].flatMap(({ index, 0: matched }) => {
    const end = index + matched.length;
    const around = `${words.slice(Math.max(0, index - REACH), index)}@${words.slice(end, end + REACH)}`;
    const marked = { ...sentence, lead: ' ', words: around };
    // A verb next to the detail outranks one that reaches it across a list.
    const near = directionsIn(adjacent, marked);
    return near.length > 0 ? near : directionsIn(listed, marked);
  });
}

/** How `text` mentions `phrase`, matched as whole words whatever the case, accents and punctuation. */
export function mentionOf(text: string, phrase: string): Mention {
  const search = toSearch(phrase);
  const sentences = toSentences(text);
  if (
    !search ||
    sentences
      .map(({ words }) => words)
      .join('')
      .search(search) < 0
  )
    return 'absent';
  const [first = 'named', ...others] = new Set(sentences.flatMap((sentence) => directionsOf(search, sentence)));
  return others.length === 0 ? first : 'named';
}
