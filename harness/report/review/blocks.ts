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
export const MOST_ROWS = 40;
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

export function tally(label: string, part: number, whole: number, more: Pick<Figure, 'status' | 'note'>): Figure {
  return whole > 0
    ? { label, value: `${figure(part)} of ${figure(whole)}`, ...more }
    : { label, value: NOT_MEASURED.label };
}

export function joined(items: Inline[]): Inline[] {
  const shown = items.slice(0, MOST_NAMES).flatMap((item, at) => (at > 0 ? [', ', item] : [item]));
  return items.length > MOST_NAMES ? [...shown, ` and ${figure(items.length - MOST_NAMES)} more`] : shown;
}

export function names(items: string[]): Inline[] {
  return joined(items.map(code));
}

/** Draws the first items and counts the rest. No items give no block. */
export function cut<T>(items: T[], draw: (shown: T[]) => Block, most = MOST_ROWS): Block[] {
  return blocksOf(
    items.length > 0 && draw(items.slice(0, most)),
    items.length > most &&
      note(`Showing ${most} of ${figure(items.length)}. The JSON report has the other ${figure(items.length - most)}.`),
  );
}

export function table<T>(columns: string[], items: T[], rowOf: (item: T) => Text[]): Block[] {
  return cut(items, (shown) => ({ kind: 'table', columns, rows: shown.map(rowOf) }));
}

export function list(items: Text[]): Block[] {
  return cut(items, (shown) => ({ kind: 'list', items: shown }));
}

export function cards<T>(items: T[], cardOf: (item: T) => Card, isSideBySide = false): Block[] {
  return cut(items, (shown) => ({ kind: 'cards', cards: shown.map(cardOf), isSideBySide }));
}
