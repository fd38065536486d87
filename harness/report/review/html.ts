import { createHash } from 'node:crypto';
import { percentOf, readable, shareText, visible } from './document.js';
import type { Arrow, Block, Card, Chain, Document, Figure, Inline, Text, Tone } from './document.js';
import { drawGraph } from './graph.js';
import { DEEPEST_HANG, STYLE } from './style.js';

const MARKS: Record<Tone, string> = { good: '✓', warn: '!', bad: '✕', none: '–' };
const LONGEST_WHOLE_NAME = 20;
const STYLE_HASH = createHash('sha256').update(STYLE).digest('base64');
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; form-action 'none'`;

/** The colon and the bracket are those that could make a command of a line in a CI log. */
function escaped(text: string): string {
  return text.replace(/[&<>"']|(?<!\S):|(?<![^#o])\[/g, (char) => `&#${char.charCodeAt(0)};`);
}

function mark(tone: Tone): string {
  return `<span class="mark" aria-hidden="true">${MARKS[tone]}</span>`;
}

/** A long name wraps between its words before it wraps inside one. */
function wrappable(html: string, length: number): string {
  return length > LONGEST_WHOLE_NAME ? html.replace(/[._/(](?=\w)/g, '$&<wbr>') : html;
}

function inline(part: Inline): string {
  if (typeof part === 'string') return escaped(readable(part));
  if ('code' in part) return `<code>${wrappable(inline(part.code), part.code.length)}</code>`;
  if ('tone' in part) return `<span class="status ${part.tone}">${mark(part.tone)}${inline(part.label)}</span>`;
  const bar = `<svg class="bar" aria-hidden="true"><rect width="${percentOf(part)}%" height="100%"/></svg>`;
  return `<span class="share">${bar}${shareText(part)}</span>`;
}

function text(parts: Text): string {
  return [parts].flat().map(inline).join('');
}

function each<T>(items: T[], draw: (item: T, at: number) => string): string {
  return items.map(draw).join('');
}

function heading(level: number, content: string): string {
  return `<h${Math.min(level, 6)}>${content}</h${Math.min(level, 6)}>`;
}

/** A line too long for the page wraps under its second column, so that a screen keeps its shape. */
function line(content: string): string {
  const hang = /^.*? {2,}/.exec(content.slice(0, DEEPEST_HANG))?.[0].length ?? 0;
  return `<samp class="hang-${hang}">${escaped(content)}</samp>`;
}

function table(columns: string[], rows: Text[][]): string {
  const cell = (content: Text, at: number): string =>
    `<td data-label="${inline(columns[at]!)}"><div>${text(content)}</div></td>`;
  const head = each(columns, (column) => `<th scope="col">${inline(column)}</th>`);
  return `<table><thead><tr>${head}</tr></thead><tbody>${each(rows, (row) => `<tr>${each(row, cell)}</tr>\n`)}</tbody></table>`;
}

function figure({ label, value, status, note }: Figure): string {
  const more = each([status, note], (part) => (part ? `<dd>${inline(part)}</dd>` : ''));
  return `<div><dt>${inline(label)}</dt><dd class="value${/\d/.test(value) ? '' : ' absent'}">${inline(value)}</dd>${more}</div>`;
}

function chain(stages: string[], { boxes, markAt = Infinity, status, note }: Chain): string {
  const box = (content: Text, at: number): string => {
    const isUnreached = at >= markAt && status.tone !== 'warn';
    const arrow = at > 0 ? `<span class="arrow">${at === markAt ? mark(status.tone) : ''}</span>` : '';
    const classes = [at === markAt && 'marked', isUnreached && 'unreached'].filter(Boolean).join(' ');
    return `<li class="${classes}">${arrow}<div class="box"><small>${inline(stages[at]!)}</small><div>${text(content)}</div></div></li>`;
  };
  return `<div class="chain ${status.tone}"><ol>${each(boxes, box)}</ol><p>${inline(status)} ${text(note)}</p></div>\n`;
}

function graph(arrows: Arrow[]): string {
  const { width, height, boxes, wires } = drawGraph(arrows);
  const lines = each(
    wires,
    ({ line, head, isDelegate }) =>
      `<path class="wire${isDelegate ? ' dashed' : ''}" d="${line}"/><path d="${head}"/>\n`,
  );
  const agents = each(boxes, ({ name, label, x, y, width, height }) => {
    const frame = `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="6"/>`;
    return `<g><title>${inline(name)}</title>${frame}<text x="${x + width / 2}" y="${y + height / 2}">${escaped(label)}</text></g>\n`;
  });
  const picture = `<svg role="img" aria-label="The routes that the table lists" width="${width}" viewBox="0 0 ${width} ${height}">${lines}${agents}</svg>`;
  const dashes = arrows.some(({ isDelegate }) => isDelegate) ? ' A dashed one calls a delegate.' : '';
  return `<figure class="graph">${picture}<figcaption class="note">Routes run down on the right, and back up on the left.${dashes}</figcaption></figure>`;
}

function card({ title, status, blocks: inner }: Card, level: number): string {
  const head = `<header>${heading(level, inline(title))}${status ? inline(status) : ''}</header>`;
  return `<article>${head}${blocks(inner, level + 1)}</article>\n`;
}

function block(item: Block, level: number): string {
  switch (item.kind) {
    case 'section':
      return `<section>${heading(level, inline(item.title))}\n${blocks(item.blocks, level + 1)}</section>`;
    case 'paragraph':
      return `<p>${text(item.text)}</p>`;
    case 'note':
      return `<p class="note">${text(item.text)}</p>`;
    case 'quote':
      return `<blockquote dir="auto">${text(item.text)}</blockquote>`;
    case 'verbatim':
      return `<pre>${each(visible(item.text).split(/(?<=\n)/), line)}</pre>`;
    case 'list':
      return `<ul class="list">${each(item.items, (entry) => `<li>${text(entry)}</li>`)}</ul>`;
    case 'steps':
      return `<ol class="list">${each(item.steps, (step) => `<li>${text(step.text)}<div class="note">${text(step.how)}</div></li>`)}</ol>`;
    case 'table':
      return table(item.columns, item.rows);
    case 'figures':
      return `<dl class="figures">${each(item.figures, figure)}</dl>`;
    case 'chains': {
      const head = `<div class="stages" aria-hidden="true">${each(item.stages, (stage) => `<span>${inline(stage)}</span>`)}</div>`;
      return `<figure>${head}${each(item.chains, (one) => chain(item.stages, one))}</figure>`;
    }
    case 'graph':
      return graph(item.arrows);
    case 'columns':
      return `<div class="columns">${blocks(item.columns, level)}</div>`;
    case 'cards':
      return `<div class="cards${item.isSideBySide ? ' beside' : ''}">${each(item.cards, (one) => card(one, level))}</div>`;
  }
}

function blocks(items: Block[], level: number): string {
  return each(items, (item) => `${block(item, level)}\n`);
}

/** One page that loads nothing and runs nothing. */
export function toHtml({ title, verdict, lead, signing, sections }: Document): string {
  const links = each(sections, (one, at) => `<a href="#part-${at + 1}">${inline(one.title)}</a>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${inline(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${inline(title)}</h1>
<div class="verdict ${verdict.tone}"><h2>${mark(verdict.tone)}<span>${inline(verdict.label)}</span></h2>
${blocks(lead, 3)}</div>
<div class="signing">${blocks(signing, 2)}</div>
${sections.length > 2 ? `<nav aria-label="Sections">${links}</nav>` : ''}
${each(sections, (one, at) => `<div id="part-${at + 1}" class="part">${block(one, 2)}</div>\n`)}</main>
</body>
</html>
`;
}
