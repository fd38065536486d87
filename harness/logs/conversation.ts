import { isObject } from '../json/values.js';
import type { Json, JsonObject } from '../model/json.js';
import type { Conversation, LogEntry, LogEvent, LogReader, Spot, Unread } from '../model/log.js';
import { termIn } from './shapes.js';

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

/**
 * Drops what the session held from a draft that is about to wait on disk, where that is most of its size. What may be a
 * secret stays, and so does what follows a call, as it may stand for the call's result.
 */
export function dropMemory(draft: Draft, mayBeSecret: (key: string, value: Json) => boolean): void {
  let isAfterCall = true;
  draft.entries = draft.entries.filter((entry) => {
    if (entry.kind === 'memory') return isAfterCall || mayBeSecret(entry.key, entry.value);
    if (entry.kind !== 'agent' && entry.kind !== 'unread') isAfterCall = entry.kind === 'call';
    return true;
  });
}

export function joinDrafts(whole: Draft, part: Draft): void {
  for (const entry of part.entries) whole.entries.push(entry);
  whole.reader = Math.min(whole.reader, part.reader);
}

/** The entry for an item that no reader knows. */
export function unknownItem(item: Json | undefined, spot: Spot): LogEntry {
  return { kind: 'unread', spot, term: termIn(item) };
}

function readInto(entries: LogEntry[], reader: Pick<LogReader, 'read'>, item: JsonObject, spot: Spot): void {
  let at = entries.length;
  reader.read(item, entries);
  for (; at < entries.length; at++) {
    const entry = entries[at]!;
    // Whether a call names this result is known only when the conversation is whole.
    if (entry.kind === 'unread' || (entry.kind === 'result' && entry.tool === undefined)) entry.spot = spot;
  }
}

export function addMessage(readers: LogReader[], draft: Draft, item: JsonObject, reader: number, spot: Spot): void {
  readInto(draft.entries, readers[reader]!, item, spot);
  if (reader < draft.reader) draft.reader = reader;
}

/** Reads the messages in a platform's record: all with `own`, or each with the reader that knows it. */
export function readMessages(
  readers: LogReader[],
  messages: Json[],
  record: Spot,
  own?: Pick<LogReader, 'read'>,
): LogEntry[] {
  const entries: LogEntry[] = [];
  messages.forEach((item, at) => {
    const spot = { ...record, item: at + 1 };
    const reader = isObject(item) ? (own ?? readers[readerOf(readers, item)]) : undefined;
    if (reader) readInto(entries, reader, item as JsonObject, spot);
    else entries.push(unknownItem(item, spot));
  });
  return entries;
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

/** One for each item, however many of its parts are at fault. */
function inOrder(unread: Unread[]): Unread[] {
  const compare = (a: Spot, b: Spot): number =>
    (a.file ?? '').localeCompare(b.file ?? '') || a.line - b.line || (a.item ?? 0) - (b.item ?? 0);
  return unread.sort(compare).filter((one, at) => at === 0 || compare(unread[at - 1]!, one) !== 0);
}

/** Names each result by its call, and infers authors from the stamps. */
export function toConversation(readers: LogReader[], draft: Draft, file: string, owner?: JsonObject): Conversation {
  const reader = readers[draft.reader]!;
  const entries = reader.settle?.(draft.entries) ?? draft.entries;
  const events: LogEvent[] = [];
  const state = owner?.state ?? owner?.slots ?? owner?.userData ?? owner?.context;
  const memory: Conversation['memory'] = state ? [{ key: 'state', value: state }] : [];
  const calls: Call[] = [];
  let answered = 0;
  let hasStamps: boolean | undefined;
  let unread: Unread[] | undefined;
  for (const entry of entries) {
    if (entry.kind === 'call') calls.push(entry);
    else if (entry.kind === 'memory') memory.push(entry);
    else if (entry.kind === 'unread') (unread ??= []).push({ ...entry.spot!, cause: entry.cause, term: entry.term });
    else if (entry.kind === 'result') {
      const call = callOf(calls, entry);
      const tool = entry.tool ?? call?.tool;
      const { args, result, isError } = entry;
      answered = calls.length;
      if (tool) events.push({ kind: 'result', tool, args: args ?? call?.args, result, isError });
      else (unread ??= []).push({ ...entry.spot!, cause: 'is a result whose tool neither it nor a call names' });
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
  return {
    id: draft.id,
    file,
    line: draft.line,
    format: reader.format,
    events,
    memory,
    unanswered: answered < calls.length ? calls.slice(answered) : undefined,
    unread: unread && inOrder(unread),
  };
}
