import type { Words } from './pattern.js';
import { toWords } from './words.js';

export interface Sentence {
  /** As written, less its markup. */
  text: string;
  words: Words;
  /** For a list item, the words of the line that introduces the list, ending in `:`. */
  lead: Words;
  isQuestion: boolean;
}

const ENTITIES: Record<string, string> = { apos: "'", rsquo: "'", lsquo: "'", quot: '"', amp: '&', nbsp: ' ' };
const BULLET = /^(?:[-*•+]|\d{1,2}[.)])\s/;
const HEADING = /^#{1,6}\s/;
const SENTENCE_END = /(?<=[.!?]["'”’»)]?)(?<!\b(?:mr|mrs|ms|dr|sr|sra|mme|e\.g|i\.e)\.) |(?<=[。！？])|", ?(?=")/i;
const LEAD_LENGTH = 200;

function decodeEntity(name: string): string {
  if (!name.startsWith('#'))
    return ENTITIES[name] ?? /^(\w)(?:acute|grave|uml|circ|tilde|cedil)$/.exec(name)?.[1] ?? ' ';
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : ' ';
}

function stripMarkup(text: string): string {
  return text
    .replace(/\\[nr]|\r\n?|<br ?\/?>/gi, '\n')
    .replace(/<li>/gi, '\n- ')
    .replace(/<\/(?:p|s|div|ul|ol|h\d)>/gi, '\n\n')
    .replace(/<\/?[a-z][^<>]{0,200}>/gi, ' ')
    .replace(/&(#?\w{2,8});/g, (_, name: string) => decodeEntity(name.toLowerCase()))
    .replace(/\[([^[\]]{1,200})\]\([^()\s]{0,300}\)/g, '$1')
    .replace(/\*\*|(?<=\S)\*|\*(?=\S)/g, '');
}

/** A lone line break is a wrapped line; a blank line, bullet or heading starts a new block. */
function toBlocks(text: string): string[] {
  const blocks: string[][] = [[]];
  for (const raw of text.split('\n')) {
    const line = raw.replace(/\s+/g, ' ').trim();
    if (line === '' || BULLET.test(line) || HEADING.test(line)) blocks.push([]);
    if (line !== '') blocks.at(-1)?.push(line);
    if (HEADING.test(line)) blocks.push([]);
  }
  return blocks.filter((lines) => lines.length > 0).map((lines) => lines.join(' '));
}

/** Splits spoken lines, SSML, Markdown or a prompt into sentences. */
export function toSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let lead: Words = [];
  for (const block of toBlocks(stripMarkup(text))) {
    const isItem = BULLET.test(block);
    for (const part of block.replace(BULLET, '').split(SENTENCE_END)) {
      const isQuestion = /[?？]/.test(part.slice(-3));
      sentences.push({ text: part.trim(), words: toWords(part), lead: isItem ? lead : [], isQuestion });
    }
    if (isItem) continue;
    const last = sentences.at(-1)?.text ?? '';
    const introduces = block.endsWith(':') || HEADING.test(block);
    lead = introduces ? toWords(`${last.slice(-LEAD_LENGTH).replace(/:$/, '')}:`) : [];
  }
  return sentences.filter(({ words }) => words.length > 0);
}
