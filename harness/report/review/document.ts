import { withoutHidden } from '../printable.js';

/** `none` is for what was not measured, or does not apply. It is never a pass. */
export type Tone = 'good' | 'warn' | 'bad' | 'none';

export interface Status {
  tone: Tone;
  label: string;
}

/** A figure with its sample size. */
export interface Share {
  part: number;
  whole: number;
}

/** Every string is plain text, whoever wrote it. Only the renderers write markup. */
export type Inline = string | { code: string } | Status | Share;
export type Text = Inline | Inline[];

export interface Figure {
  label: string;
  value: string;
  status?: Status;
  note?: string;
}

/** One line of a picture: a box for each stage, and an arrow between each two. */
export interface Chain {
  boxes: Text[];
  /** The box whose incoming arrow bears the status's mark. Past a break, the boxes are not reached. */
  markAt?: number;
  status: Status;
  note: Text;
}

/** A way from one agent to another. */
export interface Arrow {
  from: string;
  to: string;
  isDelegate: boolean;
}

export interface Card {
  title: string;
  status?: Status;
  blocks: Block[];
}

export interface Section {
  kind: 'section';
  title: string;
  blocks: Block[];
}

export type Block =
  | Section
  | { kind: 'paragraph' | 'note' | 'quote'; text: Text }
  | { kind: 'verbatim'; text: string }
  | { kind: 'list'; items: Text[] }
  | { kind: 'steps'; steps: { text: Text; how: Text }[] }
  | { kind: 'table'; columns: string[]; rows: Text[][] }
  | { kind: 'figures'; figures: Figure[] }
  | { kind: 'chains'; stages: string[]; chains: Chain[] }
  | { kind: 'graph'; arrows: Arrow[] }
  | { kind: 'columns'; columns: Section[] }
  | { kind: 'cards'; cards: Card[]; isSideBySide?: boolean };

export interface Document {
  title: string;
  verdict: Status;
  /** What stands with the verdict, before any section. */
  lead: Block[];
  /** What is being signed. It stands before the list of the other sections. */
  signing: Section[];
  sections: Section[];
}

const LONGEST_TEXT = 1000;

/** Spells out each character that could hide or reorder the text around it. */
export function visible(text: string): string {
  return withoutHidden(text.replaceAll('\r\n', '\n'));
}

/** Running text as a reader gets it. */
export function readable(text: string): string {
  if (text.length <= LONGEST_TEXT) return visible(text);
  const start = text.slice(0, LONGEST_TEXT).replace(/\p{Cs}$/u, '');
  return `${visible(start)}… (${figure(text.length - start.length)} more characters)`;
}

export function figure(amount: number): string {
  return amount.toLocaleString('en-US');
}

/** Rounding never makes all of nearly all, or none of a few. */
export function percentOf({ part, whole }: Share): number {
  const percent = Math.round((100 * part) / whole);
  return part === 0 || part === whole ? percent : Math.min(99, Math.max(1, percent));
}

export function shareText(share: Share): string {
  return `${figure(share.part)} of ${figure(share.whole)} (${percentOf(share)}%)`;
}
