import type { JsonObject } from '../model/json.js';
import type { Conversation, LogEntry, LogEvent, LogReader } from '../model/log.js';

/** A conversation that is still being read. It is plain JSON, so that it can wait on disk. */
export interface Draft {
  id?: string;
  line: number;
  /** The earliest reader that read a message of it. The later ones know the shapes that many formats share. */
  reader: number;
  entries: LogEntry[];
}

/** The place in the list of the reader that knows a message, or -1. */
export function readerOf(readers: LogReader[], item: JsonObject): number {
  for (let at = 0; at < readers.length; at++) if (readers[at]!.recognises(item)) return at;
  return -1;
}

export function addMessage(readers: LogReader[], draft: Draft, item: JsonObject, reader: number): void {
  readers[reader]!.read(item, draft.entries);
  if (reader < draft.reader) draft.reader = reader;
}

type Call = Extract<LogEntry, { kind: 'call' }>;

/** How many calls may be made between one call and its result. */
const MOST_PENDING = 200;

function callOf(calls: Call[], { id, tool }: Extract<LogEntry, { kind: 'result' }>): Call | undefined {
  for (let at = calls.length - 1; at >= 0 && at >= calls.length - MOST_PENDING; at--) {
    const call = calls[at]!;
    const hasIds = id !== undefined && call.id !== undefined;
    if (hasIds ? call.id === id : tool === undefined || call.tool === tool) return call;
  }
  return undefined;
}

/** Names each result by its call, and infers authors from the stamps. */
export function toConversation(readers: LogReader[], draft: Draft, file: string, owner?: JsonObject): Conversation {
  const reader = readers[draft.reader]!;
  const entries = reader.settle?.(draft.entries) ?? draft.entries;
  const events: LogEvent[] = [];
  const state = owner?.state ?? owner?.slots ?? owner?.userData ?? owner?.context;
  const memory: Conversation['memory'] = state ? [{ key: 'state', value: state }] : [];
  const calls: Call[] = [];
  let hasStamps: boolean | undefined;
  for (const entry of entries) {
    if (entry.kind === 'call') calls.push(entry);
    else if (entry.kind === 'memory') memory.push(entry);
    else if (entry.kind === 'result') {
      const call = callOf(calls, entry);
      const tool = entry.tool ?? call?.tool ?? '';
      events.push({ kind: 'result', tool, args: entry.args ?? call?.args, result: entry.result });
    } else if (entry.kind === 'customer') {
      if (!entry.text.startsWith('/')) events.push(entry);
    } else if (entry.text === '') continue;
    else if (entry.stamped === undefined) events.push(entry);
    else if (entry.stamped) events.push({ kind: 'agent', text: entry.text, author: 'model' });
    else {
      hasStamps ??= entries.some((other) => other.kind === 'agent' && other.stamped);
      events.push({ kind: 'agent', text: entry.text, ...(hasStamps && { author: 'tool', inferred: true }) });
    }
  }
  return { id: draft.id, file, line: draft.line, format: reader.format, events, memory };
}
