import { isObject } from '../json/values.js';
import type { Json, JsonObject } from '../model/json.js';
import type { Conversation, LogReader, ReadMessages, Spot } from '../model/log.js';
import {
  addMessage,
  dropMemory,
  joinDrafts,
  readerOf,
  readMessages,
  toConversation,
  unknownItem,
  type Draft,
} from './conversation.js';
import type { Placed } from './pieces.js';
import { Piles } from './piles.js';
import { BESIDE, readRecords, type Parent, type RecordSink } from './records.js';
import { conversationOf, idOf, MESSAGE_LISTS, termIn, wrappedIn } from './shapes.js';

export { startsAsJson } from './bytes.js';
export { causeOf, inputsAt } from './files.js';
export { Pieces } from './pieces.js';

/** How many wrappers may lie around a conversation. */
const DEEPEST = 5;

export interface LogSink {
  conversation(conversation: Conversation): void;
  /** What a platform's record held. It may be nothing, as with a webhook that carries only audio. */
  pieces(pieces: Placed[]): void;
  /** Is offered what is no conversation, and says whether it was of use. */
  other(record: Json, line: number): boolean;
  /** Whether a record that holds a conversation is of use itself, as a package with a transcript is. */
  wantsWrapper(record: JsonObject): boolean;
  /** Whether a value of the session may be needed to keep a secret out of reports. */
  mayBeSecret: (key: string, value: Json) => boolean;
  /** A record that nothing could use, and the role or type that it claims. */
  unknown(spot: Spot, term: string): void;
  bad(line: number, cause: string): void;
}

/** With no id above it, a key with a number in it is taken for one: `{ "call-1": [...], "call-2": [...] }`. */
const isId = (key: string): boolean => /\d/.test(key);

/** Finds the conversations among the records of one file. */
class Finder implements RecordSink {
  readonly named = new Piles(joinDrafts, (draft) => dropMemory(draft, this.sink.mayBeSecret));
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
    const spot = { line, item: parent?.item };
    if (isObject(value) && this.takeMessage(value, spot, parent)) return;
    const draft = parent && this.unnamed.get(parent);
    if (draft) draft.entries.push(unknownItem(value, spot));
    else if (!this.takeOther(value, line, 0) && parent !== BESIDE) this.sink.unknown(spot, termIn(value));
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

  private takeMessage(record: JsonObject, spot: Spot, parent?: Parent): boolean {
    const message = this.messageIn(record);
    if (!message) return false;
    const { line } = spot;
    const id = conversationOf(record) ?? (message[0] === record ? undefined : conversationOf(message[0]));
    let draft = id === undefined ? this.unnamed.get(parent) : this.named.for(id, () => this.draft(id, line));
    if (!draft) this.unnamed.set(parent, (draft = this.draft(parent?.owner && idOf(parent.owner), line)));
    addMessage(this.readers, draft, message[0], message[1], spot);
    return true;
  }

  /** Reads a record that is no message, and says whether it was of use. */
  private takeOther(value: Json, line: number, depth: number): boolean {
    return this.search(value, line, undefined, depth) || this.offer(value, line, depth);
  }

  /** Reads a list of messages, as one conversation unless they name several. */
  private takeList(list: Json[], line: number, depth: number, id: string | undefined, owner?: JsonObject): boolean {
    let draft: Draft | undefined;
    let drafts: Map<string | undefined, Draft> | undefined;
    let current: string | undefined;
    let others: number[] | undefined;
    for (let at = 0; at < list.length; at++) {
      const item = list[at];
      const message = isObject(item) ? this.messageIn(item) : undefined;
      if (!message) {
        (others ??= []).push(at);
        continue;
      }
      // Under a conversation's own id, a `sender_id` is more likely to say who spoke.
      const own = id === undefined ? (conversationOf(item as JsonObject) ?? current) : undefined;
      if (draft && current !== undefined && own !== current) draft = (drafts ??= new Map([[current, draft]])).get(own);
      draft ??= this.draft(id, line);
      draft.id ??= own;
      drafts?.set(own, draft);
      current = own;
      addMessage(this.readers, draft, message[0], message[1], { line, item: at + 1 });
    }
    if (!draft) return false;
    for (const at of others ?? []) {
      const spot = { line, item: at + 1 };
      // Messages that name their conversations are rows, as in JSON Lines, and other records may lie among them.
      if (current === undefined) draft.entries.push(unknownItem(list[at], spot));
      else if (!this.takeOther(list[at]!, line, depth + 1)) this.sink.unknown(spot, termIn(list[at]));
    }
    if (drafts) for (const whole of drafts.values()) this.emit(whole, owner);
    else this.emit(draft, owner);
    return true;
  }

  private takePieces(record: JsonObject, line: number): boolean {
    const { readers, file } = this;
    const read: ReadMessages = (messages, own) => readMessages(readers, messages, { file, line }, own);
    for (let reader = 0; reader < readers.length; reader++) {
      const pieces = readers[reader]!.piecesIn?.(record, read);
      if (!pieces) continue;
      this.sink.pieces(pieces.map((piece) => ({ ...piece, reader, spot: { file, line } })));
      return true;
    }
    return false;
  }

  /** Reads the conversations in a value, whatever wraps them, and says whether there were any. */
  private search(value: Json | undefined, line: number, outerId: string | undefined, depth: number): boolean {
    if (typeof value !== 'object' || value === null || depth > DEEPEST) return false;
    if (Array.isArray(value)) {
      if (this.takeList(value, line, depth, outerId)) return true;
      const found = value.map((item) => this.search(item, line, undefined, depth + 1));
      if (!found.includes(true)) return false;
      value.forEach((item, at) => {
        if (!found[at] && !this.offer(item, line, depth + 1)) this.sink.unknown({ line, item: at + 1 }, termIn(item));
      });
      return true;
    }
    if (this.takePieces(value, line)) return true;
    const id = idOf(value) ?? outerId;
    let isFound = false;
    // Nearly every conversation has one of these, and a key that is spelt out is much the quickest to look up.
    const usual = value.events ?? value.history ?? value.messages;
    if (Array.isArray(usual)) isFound = this.takeList(usual, line, depth, id, value);
    for (let at = 0; !isFound && at < MESSAGE_LISTS.length; at++) {
      const list = value[MESSAGE_LISTS[at]!];
      isFound = Array.isArray(list) && this.takeList(list, line, depth, id, value);
    }
    isFound ||= this.searchMembers(value, line, id, depth);
    if (isFound && this.sink.wantsWrapper(value)) this.sink.other(value, line);
    return isFound;
  }

  private searchMembers(value: JsonObject, line: number, id: string | undefined, depth: number): boolean {
    let found: Set<string> | undefined;
    for (const key in value)
      if (this.search(value[key], line, id ?? (isId(key) ? key : undefined), depth + 1)) (found ??= new Set()).add(key);
    // What lies beside the messages of one conversation is its state. In an export, it may be more of the same.
    if (!found || id !== undefined) return found !== undefined;
    const isById = [...found].some(isId);
    Object.entries(value).forEach(([key, part], at) => {
      if (found.has(key) || typeof part !== 'object' || part === null || Object.keys(part).length === 0) return;
      const isEntry = isById && isId(key);
      const isUsed = (isEntry || Array.isArray(part)) && this.offer(part, line, depth + 1);
      if (isEntry && !isUsed) this.sink.unknown({ line, item: at + 1 }, termIn(part));
    });
    return true;
  }

  private offer(value: Json, line: number, depth: number): boolean {
    if (typeof value !== 'object' || value === null || depth > DEEPEST) return false;
    if (!Array.isArray(value) && this.sink.other(value, line)) return true;
    if (!Array.isArray(value)) {
      const lists = Object.entries(value).filter((entry): entry is [string, Json[]] => Array.isArray(entry[1]));
      const messages = lists.filter(([key]) => MESSAGE_LISTS.includes(key));
      // A conversation in which nothing was said is not a fault of the file.
      const isSilent = messages.length > 0 && messages.every(([, list]) => list.length === 0);
      return lists.filter(([, list]) => this.offer(list, line, depth + 1)).length > 0 || isSilent;
    }
    const used = value.map((item) => this.offer(item, line, depth + 1));
    if (!used.includes(true)) return false;
    for (const [at, isUsed] of used.entries())
      if (!isUsed) this.sink.unknown({ line, item: at + 1 }, termIn(value[at]));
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
