import { languages } from './languages/index.js';
import { findAll } from './pattern.js';
import { toSentences } from './sentences.js';

/** How many details a text says that the desk will still ask for, whatever it calls them. */
export function warnedOf(text: string): number {
  const inSentence = toSentences(text).map(({ words, lead }) => {
    const counts = languages.map(({ context, mentions }) => {
      const [warning] = findAll(context.reservation, [...lead, ...words]);
      if (!warning) return 0;
      const list = words.slice(Math.max(0, warning.end - lead.length));
      const commas = list.filter(
        (word, at) => word === ',' && findAll(mentions.conjunction, list.slice(at + 1))[0]?.start !== 0,
      );
      return 1 + commas.length + findAll(mentions.conjunction, list).length;
    });
    return Math.max(...counts);
  });
  return inSentence.reduce((sum, amount) => sum + amount, 0);
}
