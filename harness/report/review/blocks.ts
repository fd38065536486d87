import {
  figure,
  type Block,
  type Card,
  type Figure,
  type Inline,
  type Section,
  type Status,
  type Text,
} from './document.js';

/** A list longer than this is cut, so that the page stays readable and fits a comment on a pull request. */
const MOST_ROWS = 40;
const MOST_NAMES = 6;

export const NOT_MEASURED: Status = { tone: 'none', label: 'Not measured' };

type Part = Block | Block[] | false | undefined;

export function blocksOf(...parts: Part[]): Block[] {
  return parts.flatMap((part) => part || []);
}

export function section(title: string, ...parts: Part[]): Section {
  return { kind: 'section', title, blocks: blocksOf(...parts) };
}

export function paragraph(...text: Inline[]): Block {
  return { kind: 'paragraph', text };
}

export function note(...text: Inline[]): Block {
  return { kind: 'note', text };
}

export function code(name: string): Inline {
  return { code: name };
}

/** The product's own messages mark a command or a field with backticks. */
export function withCode(message: string): Inline[] {
  return message.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? code(part) : part));
}

export function capitalised(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

export function counted(amount: number, noun: string): string {
  return `${figure(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A share of nothing is not a zero. */
export function share(part: number, whole: number): Inline {
  return whole > 0 ? { part, whole } : NOT_MEASURED;
}

export function unmeasured(why: string): Block {
  return paragraph(NOT_MEASURED, ` ${why}`);
}

/** Folds the sections that only say why they are empty into one, after those that have something to show. */
export function withGapsLast(sections: Section[]): Section[] {
  const gaps = new Map<Section, Text>();
  for (const one of sections) {
    const [first, ...rest] = one.blocks;
    const [status, ...why] = first?.kind === 'paragraph' && rest.length === 0 ? [first.text].flat() : [];
    if (status === NOT_MEASURED) gaps.set(one, [`${one.title}.`, ...why]);
  }
  const rest = sections.filter((one) => !gaps.has(one));
  return gaps.size > 0 ? [...rest, section('What was not measured', list([...gaps.values()]))] : rest;
}

export function tally(label: string, part: number, whole: number, more: Pick<Figure, 'status' | 'note'>): Figure {
  return whole > 0
    ? { label, value: `${figure(part)} of ${figure(whole)}`, ...more }
    : { label, value: NOT_MEASURED.label };
}

export function joined(items: Inline[], most = MOST_NAMES): Inline[] {
  const shown = items.slice(0, most).flatMap((item, at) => (at > 0 ? [', ', item] : [item]));
  return items.length > most ? [...shown, ` and ${figure(items.length - most)} more`] : shown;
}

export function names(items: string[]): Inline[] {
  return joined(items.map(code));
}

/** Draws the first items and counts the rest, with those that the report itself had no room for. */
export function cut<T>(items: T[], draw: (shown: T[]) => Block, omitted = 0): Block[] {
  const shown = items.slice(0, MOST_ROWS);
  const all = items.length + omitted;
  const rest =
    items.length > shown.length ? ` The JSON report has ${omitted > 0 ? figure(items.length) : 'them all'}.` : '';
  if (shown.length === 0) return [];
  return blocksOf(draw(shown), all > shown.length && note(`Showing ${shown.length} of ${figure(all)}.${rest}`));
}

export function table<T>(columns: string[], items: T[], rowOf: (item: T) => Text[], omitted = 0): Block[] {
  return cut(items, (shown) => ({ kind: 'table', columns, rows: shown.map(rowOf) }), omitted);
}

export function list(items: Text[]): Block[] {
  return cut(items, (shown) => ({ kind: 'list', items: shown }));
}

export function cards<T>(items: T[], cardOf: (item: T) => Card, isSideBySide = false): Block[] {
  return cut(items, (shown) => ({ kind: 'cards', cards: shown.map(cardOf), isSideBySide }));
}
