import type { Conversation, Copy, LogEntry, LogReader, Piece, Span, Spot } from '../model/log.js';
import { toConversation } from './conversation.js';
import { Piles } from './piles.js';
import { firstTraces, linkOf, type Link } from './trace-links.js';
import { transcriptOf } from './transcript.js';

/** A piece, with the reader that made it and the record that it came from. */
export type Placed<P extends Piece = Piece> = P & { reader: number; spot: Required<Omit<Spot, 'item'>> };

const sizeOf = (piece: Piece): number =>
  1 + (piece.kind === 'copy' ? (piece.entries?.length ?? 0) : (piece.input?.length ?? 0));

/** A finished copy beats one that was taken on the way, and then the longer does. */
function isBetter(copy: Copy, other: Copy): boolean {
  return (Number(!copy.lacks) - Number(!other.lacks) || sizeOf(copy) - sizeOf(other)) > 0;
}

function keepBest(kept: { best: Placed<Copy> }, { best }: { best: Placed<Copy> }): void {
  if (isBetter(best, kept.best)) kept.best = best;
}

function append(spans: Placed<Span>[], more: Placed<Span>[]): void {
  for (const span of more) spans.push(span);
}

/** The conversations that platforms save in several records, which may lie in any of an audit's files. */
export class Pieces {
  private readonly copies = new Piles(keepBest);
  private readonly traces = new Piles(append);
  private readonly sessions = new Piles(append);
  private unnamed = 0;

  constructor(private readonly readers: LogReader[]) {}

  add(piece: Placed): void {
    if (piece.kind !== 'copy') return void this.traces.for(piece.trace, () => [], sizeOf(piece)).push(piece);
    const key = piece.id === undefined ? `#${this.unnamed++}` : `${piece.reader} ${piece.id}`;
    const found = { best: piece };
    keepBest(
      this.copies.for(key, () => found, sizeOf(piece)),
      found,
    );
  }

  /** Gives each conversation once. It can be asked only once, when all the pieces are in. */
  *conversations(): Generator<Conversation> {
    try {
      for (const { best } of this.copies.whole()) {
        const { entries = [], lacks } = best;
        yield this.whole(best, best.id, lacks ? [...entries, { kind: 'unread', cause: lacks }] : entries);
      }
      this.joinTraces();
      for (const spans of this.sessions.whole()) {
        const first = spans.sort((a, b) => a.start - b.start).find(({ kind }) => kind !== 'step');
        if (first) yield this.whole(first, spans.find(({ id }) => id)?.id ?? first.trace, transcriptOf(spans));
      }
    } finally {
      for (const piles of [this.copies, this.traces, this.sessions]) piles.discard();
    }
  }

  /** A trace is often one turn. It joins those with its conversation's id, or else the one whose history it repeats. */
  private joinTraces(): void {
    const links: Link[] = [];
    const move = (spans: Placed<Span>[], key: string): void => {
      for (const span of spans) this.sessions.for(key, () => [], sizeOf(span)).push(span);
    };
    for (const spans of this.traces.whole()) {
      const id = spans.find((span) => span.id)?.id;
      if (id !== undefined) move(spans, `id ${id}`);
      else if (spans.some(({ kind }) => kind !== 'step')) links.push(linkOf(spans.sort((a, b) => a.start - b.start)));
    }
    const firsts = firstTraces(links);
    for (const spans of firsts.size > 0 ? this.traces.whole() : []) {
      const first = firsts.get(spans[0]!.trace);
      if (first !== undefined) move(spans, `trace ${first}`);
    }
  }

  private whole({ reader, spot }: Placed, id: string | undefined, entries: LogEntry[]): Conversation {
    for (const entry of entries) if (entry.kind === 'unread' || entry.kind === 'result') entry.spot ??= spot;
    return toConversation(this.readers, { id, line: spot.line, reader, entries }, spot.file);
  }
}
