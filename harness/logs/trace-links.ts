// Joins the traces that name no conversation, by the history that each repeats.
import { createHash } from 'node:crypto';
import type { LogEntry, Span } from '../model/log.js';
import { transcriptOf } from './transcript.js';

/** Code may add a message or two to the history between one trace and the next. */
const MOST_OPENINGS = 3;

/** What is kept in memory of such a trace. */
export interface Link {
  trace: string;
  start: number;
  /** Where the conversation stood when the trace ended. */
  closing?: string;
  /** Where it may have stood when the trace began, latest first. */
  openings: string[];
}

/** A digest of what has been said, at each point where a model's output may end. Many histories keep only the words. */
function statesOf(entries: LogEntry[]): string[] {
  const said = createHash('sha1');
  return entries.flatMap((entry) => {
    if (entry.kind === 'call') return said.copy().update(`${entry.tool} ${entry.id}`).digest('base64');
    if ((entry.kind !== 'customer' && entry.kind !== 'agent') || entry.text.trim() === '') return [];
    said.update(`${entry.kind} ${entry.text.trim()}\n`);
    return entry.kind === 'agent' ? said.copy().digest('base64') : [];
  });
}

/** `spans` are those of one trace, in order of time. */
export function linkOf(spans: Span[]): Link {
  const { trace, start } = spans[0]!;
  const given = spans.find(({ kind, input }) => kind === 'model' && input) ?? spans.find(({ input }) => input);
  const openings = statesOf(given?.input ?? []).slice(-MOST_OPENINGS);
  return { trace, start, closing: statesOf(transcriptOf(spans)).at(-1), openings: openings.reverse() };
}

/** The first trace of each trace's conversation. Two conversations may begin alike, so a trace is continued only once. */
export function firstTraces(links: Link[]): Map<string, string> {
  const firsts = new Map<string, string>();
  const waiting = new Map<string, string[]>();
  for (const { trace, closing, openings } of links.sort((a, b) => a.start - b.start)) {
    const first =
      openings
        .map((state) => waiting.get(state))
        .find((traces) => traces?.length)
        ?.pop() ?? trace;
    firsts.set(trace, first);
    if (closing !== undefined && !waiting.get(closing)?.push(first)) waiting.set(closing, [first]);
  }
  return firsts;
}
