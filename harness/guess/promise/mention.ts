import { findClaims, REACH } from './claims.js';
import { form } from './form.js';
import type { Context } from './language.js';
import { languages } from './languages/index.js';
import type { Pattern, Words } from './pattern.js';
import { toSentences, type Sentence } from './sentences.js';
import { toWords } from './words.js';

/** How a line speaks of a detail: not at all, as still to be asked, as passed on, or with no clear direction. */
export type Mention = 'absent' | 'to-ask' | 'passed' | 'named';

type Frames = { context: Context; toAsk: Pattern[]; passed: Pattern[] }[];

function buildFrames(): { adjacent: Frames; listed: Frames } {
  return {
    adjacent: languages.map(({ context, mentions }) => ({
      context,
      ...mentions.frames(form`${mentions.determiner}{0,2} @`, form``),
    })),
    listed: languages.map(({ context, mentions: { frames, listWord, conjunction, determiner, verb } }) => {
      const items = form`(${listWord} | ,){1,30} (, | ${conjunction})`;
      const detail = form`${determiner}{0,2} @`;
      const rest = form`((, | ${conjunction}) (${listWord} | ,){1,20})?`;
      return { context, ...frames(form`:? (${detail} | ${items} ${detail} (?! ${verb}))`, rest) };
    }),
  };
}

let frames: ReturnType<typeof buildFrames> | undefined;

function directionsIn(candidates: Frames, sentence: Sentence): Mention[] {
  return candidates.flatMap(({ context, toAsk, passed }): Mention[] => [
    ...findClaims(toAsk, sentence, context).map((): Mention => 'to-ask'),
    ...findClaims(passed, sentence, context).map((): Mention => 'passed'),
  ]);
}

const isPunctuation = (word: string): boolean => ',;:'.includes(word);

/** Runs of whole words that spell `letters`, wherever the gaps fall, so that "e-mail" is "email". */
function findPhrase(letters: string, words: Words): { start: number; end: number }[] {
  return words.flatMap((first, start) => {
    if (!letters.startsWith(first)) return [];
    let matched = 0;
    for (let at = start; at < words.length; at++) {
      const word = words[at] ?? '';
      if (isPunctuation(word)) continue;
      if (!letters.startsWith(word, matched)) break;
      matched += word.length;
      if (matched === letters.length) return [{ start, end: at + 1 }];
    }
    return [];
  });
}

function directionsOf(letters: string, sentence: Sentence): Mention[] {
  const words = [...sentence.lead, ...sentence.words];
  // A sentence that names one detail many times over is no line of speech; its first few mentions decide.
  return findPhrase(letters, words)
    .slice(0, 5)
    .flatMap(({ start, end }) => {
      const around = [...words.slice(Math.max(0, start - REACH), start), '@', ...words.slice(end, end + REACH)];
      const marked = { ...sentence, lead: [], words: around };
      frames ??= buildFrames();
      // A verb next to the detail outranks one that reaches it across a list.
      const near = directionsIn(frames.adjacent, marked);
      return near.length > 0 ? near : directionsIn(frames.listed, marked);
    });
}

/** How `text` mentions `phrase`, matched as whole words whatever the case, accents and punctuation. */
export function mentionOf(text: string, phrase: string): Mention {
  const letters = toWords(phrase)
    .filter((word) => !isPunctuation(word))
    .join('');
  const sentences = toSentences(text);
  // The whole text is searched because a full stop in the phrase ("ref. number") splits a sentence.
  const words = sentences.flatMap((sentence) => sentence.words);
  if (findPhrase(letters, words).length === 0) return 'absent';
  const [first = 'named', ...others] = new Set(sentences.flatMap((sentence) => directionsOf(letters, sentence)));
  return others.length === 0 ? first : 'named';
}
