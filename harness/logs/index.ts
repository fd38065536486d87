import type { Json, JsonObject } from '../model/json.js';
import type { Conversation, LogReader } from '../model/log.js';
import { isObject } from '../value/json.js';
import { addMessage, readerOf, toConversation, type Draft } from './conversation.js';
import { Drafts } from './drafts.js';
import { BESIDE, readRecords, type Parent, type RecordSink } from './records.js';
import { conversationOf, idOf, MESSAGE_LISTS, wrappedIn } from './shapes.js';

export { startsAsJson } from './bytes.js';
export { causeOf, inputsAt } from './files.js';

/** How many wrappers may lie around a conversation. */
const DEEPEST = 5;

export interface LogSink {
  conversation(conversation: Conversation): void;
  /** Is offered what is no conversation, and says whether it was of use. */
  other(record: Json, line: number): boolean;
  /** Whether a record that holds a conversation is of use itself, as a package with a transcript is. */
  wantsWrapper(record: JsonObject): boolean;
  /** A record that nothing could use. */
  unknown(line: number): void;
  bad(line: number, cause: string): void;
}

/** Finds the conversations among the records of one file. */
class Finder implements RecordSink {
  readonly named = new Drafts();
  /** The messages that name no conversation belong to their list, or else to the file. */
  readonly unnamed = new Map<Parent | undefined, Draft>();

  constructor(
    private readonly readers: LogReader[],
    private readonly file: string,
    private readonly sink: LogSink,
  ) {}

  bad(line: number, cause: string): void {
    this.sink.bad(line, cause);
  }

  record(value: Json, line: number, parent?: Parent): void {
    if (isObject(value) && this.takeMessage(value, line, parent)) return;
    if (this.search(value, line, undefined, 0) || this.offer(value, line, 0)) return;
    // A list of messages may hold kinds that say nothing to the customer.
    if (parent !== BESIDE && !(parent && this.unnamed.has(parent))) this.sink.unknown(line);
  }

  endOf(parent: Parent | undefined, isWhole: boolean): void {
    const draft = this.unnamed.get(parent);
    this.unnamed.delete(parent);
    // The part that is missing may be the one that gives the reference.
    if (draft && isWhole) this.emit(draft, parent?.owner);
  }

  emit(draft: Draft, owner?: JsonObject): void {
    this.sink.conversation(toConversation(this.readers, draft, this.file, owner));
  }

  private draft(id: string | undefined, line: number): Draft {
    return { id, line, reader: this.readers.length - 1, entries: [] };
  }

  /** The message that a record is or wraps, and its reader. */
  private messageIn(record: JsonObject): [JsonObject, number] | undefined {
    const reader = readerOf(this.readers, record);
    if (reader >= 0) return [record, reader];
    if (!(record.message ?? record.item ?? record.event ?? record.data ?? record.payload)) return undefined;
    for (const item of wrappedIn(record)) {
      const inner = readerOf(this.readers, item);
      if (inner >= 0) return [item, inner];
    }
    return undefined;
  }

  private takeMessage(record: JsonObject, line: number, parent?: Parent): boolean {
    const message = this.messageIn(record);
    if (!message) return false;
    const id = conversationOf(record) ?? (message[0] === record ? undefined : conversationOf(message[0]));
    let draft = id === undefined ? this.unnamed.get(parent) : this.named.for(id, () => this.draft(id, line));
    if (!draft) this.unnamed.set(parent, (draft = this.draft(parent?.owner && idOf(parent.owner), line)));
    addMessage(this.readers, draft, ...message);
    return true;
  }

  /** Reads a list of messages, as one conversation unless they name several. */
  private takeList(list: Json[], line: number, id: string | undefined, owner?: JsonObject): boolean {
    let draft: Draft | undefined;
    let drafts: Map<string | undefined, Draft> | undefined;
    let current: string | undefined;
    for (const item of list) {
      const message = isObject(item) ? this.messageIn(item) : undefined;
      if (!message) continue;
      // Under a conversation's own id, a `sender_id` is more likely to say who spoke.
      const own = id === undefined ? (conversationOf(item as JsonObject) ?? current) : undefined;
      if (draft && current !== undefined && own !== current) draft = (drafts ??= new Map([[current, draft]])).get(own);
      draft ??= this.draft(id, line);
      draft.id ??= own;
      drafts?.set(own, draft);
      current = own;
      addMessage(this.readers, draft, message[0], message[1]);
    }
    if (drafts) for (const whole of drafts.values()) this.emit(whole, owner);
    else if (draft) this.emit(draft, owner);
    return draft !== undefined;
  }

  /** Reads the conversations in a value, whatever wraps them, and says whether there were any. */
  private search(value: Json | undefined, line: number, outerId: string | undefined, depth: number): boolean {
    if (typeof value !== 'object' || value === null || depth > DEEPEST) return false;
    if (Array.isArray(value)) {
      if (this.takeList(value, line, outerId)) return true;
      const others = value.filter((item) => !this.search(item, line, undefined, depth + 1));
      if (others.length === value.length) return false;
      for (const item of others) if (!this.offer(item, line, depth + 1)) this.sink.unknown(line);
      return true;
    }
    const id = idOf(value) ?? outerId;
    let isFound = false;
    // Nearly every conversation has one of these, and a key that is spelt out is much the quickest to look up.
    const usual = value.events ?? value.history ?? value.messages;
    if (Array.isArray(usual)) isFound = this.takeList(usual, line, id, value);
    for (let at = 0; !isFound && at < MESSAGE_LISTS.length; at++) {
      const list = value[MESSAGE_LISTS[at]!];
      isFound = Array.isArray(list) && this.takeList(list, line, id, value);
    }
    if (!isFound) {
      for (const key in value) {
        // With no id above it, a key may be one: `{ "call-1": [...], "call-2": [...] }`.
        const name = id ?? (/\d/.test(key) ? key : undefined);
        isFound = this.search(value[key], line, name, depth + 1) || isFound;
      }
    }
    if (isFound && this.sink.wantsWrapper(value)) this.sink.other(value, line);
    return isFound;
  }

  private offer(value: Json, line: number, depth: number): boolean {
    if (typeof value !== 'object' || value === null || depth > DEEPEST) return false;
    if (!Array.isArray(value) && this.sink.other(value, line)) return true;
    if (!Array.isArray(value)) {
      const lists = Object.entries(value).filter(([, part]) => Array.isArray(part));
      // A conversation in which nothing was said is not a fault of the file.
      const isSilent = lists.some(([key, list]) => MESSAGE_LISTS.includes(key) && (list as Json[]).length === 0);
      return lists.filter(([, list]) => this.offer(list, line, depth + 1)).length > 0 || isSilent;
    }
    const others = value.filter((item) => !this.offer(item, line, depth + 1));
    if (others.length === value.length) return false;
    others.forEach(() => this.sink.unknown(line));
    return true;
  }
}

/** Streams the conversations and other records of a JSON or JSON Lines file. `file` is its name in reports. */
export async function readLog(path: string, file: string, readers: LogReader[], sink: LogSink): Promise<void> {
  const finder = new Finder(readers, file, sink);
  try {
    await readRecords(path, finder);
    finder.endOf(undefined, true);
    for (const draft of finder.named.whole()) finder.emit(draft);
  } finally {
    finder.named.discard();
  }
}
