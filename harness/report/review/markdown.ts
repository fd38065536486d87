import { unique } from '../../json/lists.js';
import { readable, shareText, visible } from './document.js';
import type { Arrow, Block, Chain, Document, Inline, Text, Tone } from './document.js';

const MARKS: Record<Tone, string> = { good: '✅', warn: '⚠️', bad: '❌', none: '➖' };
/** GitHub makes links, mentions, emoji and formulas of these even when they are escaped, but never inside code. */
const LIVE = /@|#\d|\bgh-\d|:\/\/|www\.|:[\w+-]+:|\$/i;

interface Run {
  text: string;
  isCode: boolean;
}

function runOf(part: Inline): Run {
  if (typeof part === 'string') return { text: readable(part), isCode: false };
  if ('code' in part) return { text: readable(part.code), isCode: true };
  return runOf('tone' in part ? `${MARKS[part.tone]} ${part.label}` : shareText(part));
}

/** A status has no badge around it here, so a colon parts it from the sentence that follows. */
function withColon(part: Inline, at: number, parts: Inline[]): Inline[] {
  const next = parts[at + 1];
  return typeof part === 'object' && 'tone' in part && typeof next === 'string' && next.startsWith(' ')
    ? [part, ':']
    : [part];
}

/** Two code spans that touch would be read as one, with backticks inside it. */
function merged(runs: Run[]): Run[] {
  const result: Run[] = [];
  for (const { text, isCode } of runs.filter((run) => run.text !== '')) {
    const last = result.at(-1);
    if (last?.isCode === isCode) last.text += text;
    else result.push({ text, isCode });
  }
  return result;
}

/** Parsers disagree on a pipe in a table's code, and code cannot hold a line break, so both stay outside it. */
function pieces({ text, isCode }: Run): Run[] {
  return text
    .split(isCode ? /(\s*[|\n]\s*)/ : /([\s|]+)/)
    .map((piece, at) => ({ text: piece, isCode: at % 2 === 0 && piece.trim() !== '' && (isCode || LIVE.test(piece)) }));
}

function fenceFor(text: string, shortest: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), shortest));
}

function written({ text, isCode }: Run): string {
  if (!isCode) return text.replace(/[\\`*_[\]<>&|~#]/g, '\\$&');
  const [fence, gap] = [fenceFor(text, 1), /^[` ]|[` ]$/.test(text) ? ' ' : ''];
  return fence + gap + text + gap + fence;
}

/** Always one line, which cannot open a block of its own. */
function text(parts: Text): string {
  return merged(merged([parts].flat().flatMap(withColon).map(runOf)).flatMap(pieces))
    .map(written)
    .join('')
    .trim()
    .replaceAll('\n', '<br>')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

function heading(level: number, title: Text): string {
  return `${'#'.repeat(Math.min(level, 6))} ${text(title)}`;
}

function table(columns: string[], rows: Text[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [columns.map(text), columns.map(() => '---'), ...rows.map((row) => row.map(text))].map(line).join('\n');
}

function chainRow({ boxes, markAt = Infinity, status, note }: Chain): Text[] {
  const arrow = (at: number): string => {
    if (at === markAt) return `${MARKS[status.tone]} `;
    return at === 0 || (at > markAt && status.tone !== 'warn') ? '' : '→ ';
  };
  return [...boxes.map((box, at) => [arrow(at), box].flat()), [status, '\n', note].flat()];
}

/** Each agent with those that it leads to. A list needs no renderer, and no second kind of escaping. */
function graphItems(arrows: Arrow[]): Text[] {
  return unique(arrows.map(({ from }) => from)).map((agent) => [
    { code: agent },
    ...arrows
      .filter(({ from }) => from === agent)
      .flatMap(({ to, isDelegate }, at) => [at > 0 ? ', ' : ' → ', { code: to }, isDelegate ? ' (delegate)' : '']),
  ]);
}

function block(item: Block, level: number): string[] {
  switch (item.kind) {
    case 'section':
      return [heading(level, item.title), ...blocks(item.blocks, level + 1)];
    case 'paragraph':
    case 'note':
      return [text(item.text)];
    case 'quote':
      return [`> ${text(item.text)}`];
    case 'verbatim': {
      const fence = fenceFor(item.text, 3);
      return [`${fence}text\n${visible(item.text)}\n${fence}`];
    }
    case 'list':
      return [item.items.map((entry) => `- ${text(entry)}`).join('\n')];
    case 'steps':
      return [item.steps.map((step, at) => `${at + 1}. ${text([step.text, '\n', step.how].flat())}`).join('\n')];
    case 'table':
      return [table(item.columns, item.rows)];
    case 'figures': {
      const cells = item.figures.map(({ value, status = '', note = '' }) => [
        value,
        '\n',
        status,
        status && '\n',
        note,
      ]);
      return [
        table(
          item.figures.map(({ label }) => label),
          [cells],
        ),
      ];
    }
    case 'chains':
      return [table([...item.stages, 'Result'], item.chains.map(chainRow))];
    case 'graph':
      return block({ kind: 'list', items: graphItems(item.arrows) }, level);
    case 'columns':
      return blocks(item.columns, level);
    case 'cards':
      return item.cards.flatMap(({ title, status, blocks: inner }) => [
        heading(level, status ? [status, ': ', title] : title),
        ...blocks(inner, level + 1),
      ]);
  }
}

function blocks(items: Block[], level: number): string[] {
  return items.flatMap((item) => block(item, level));
}

/** GitHub's Markdown, for a job summary or a pull request. */
export function toMarkdown({ title, verdict, lead, signing, sections }: Document): string {
  return `${[heading(1, title), heading(2, verdict), ...blocks(lead, 3), ...blocks([...signing, ...sections], 2)].join('\n\n')}\n`;
}
