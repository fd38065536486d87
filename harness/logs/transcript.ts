// Makes one list of entries from spans that each repeat some of the conversation so far.
import { same, unwrap } from '../json/values.js';
import type { LogEntry, Span, Spot } from '../model/log.js';
import { tellingSpans } from './spans.js';

type Call = Extract<LogEntry, { kind: 'call' }>;
type Result = Extract<LogEntry, { kind: 'result' }>;

const NO_MESSAGES = "is a tool's span, and no span of its conversation has messages";

const isSpeech = (entry: LogEntry): entry is Extract<LogEntry, { text: string }> => 'text' in entry;

function isSameEntry(known: LogEntry, entry: LogEntry): boolean {
  if (known.kind !== entry.kind) return false;
  if (isSpeech(known)) return known.text.trim() === (entry as typeof known).text.trim();
  if (known.kind !== 'call' && known.kind !== 'result') return false;
  const other = entry as Call | Result;
  if (known.id !== undefined && other.id !== undefined) return known.id === other.id;
  const [a, b] = [known, other].map((one) => unwrap((one.kind === 'call' ? one.args : one.result) ?? null));
  return known.tool === other.tool && same(a, b);
}

/** The calls in a list that no result there answers, earliest first. Each result is given its call's id and tool. */
function openCalls(entries: LogEntry[]): Call[] {
  const open: Call[] = [];
  for (const entry of entries) {
    if (entry.kind === 'customer') open.length = 0;
    else if (entry.kind === 'call') open.push(entry);
    else if (entry.kind === 'result') {
      const at = open.findIndex(({ id, tool }) => (id && entry.id ? id === entry.id : tool === (entry.tool ?? tool)));
      const [call] = at < 0 ? [] : open.splice(at, 1);
      entry.id ??= call?.id;
      entry.tool ??= call?.tool;
    }
  }
  return open;
}

class Transcript {
  readonly entries: LogEntry[] = [];
  /** Each span repeats what could not be read too, and it is reported once. */
  readonly unread = new Map<string, LogEntry>();
  /** The span that brought the latest customer's message. */
  private heardIn?: Span;

  /** Adds what is new in a span's messages. Its history may be cut short at the front, or have only the words. */
  merge(span: Span, input: LogEntry[], output: LogEntry[] = []): void {
    const { entries } = this;
    const given = this.readable(input);
    const messages = [...given, ...this.readable(output)];
    openCalls(messages);
    const matched = new Set<LogEntry>();
    /** Where the next words are sought. Tools are sought from there too, in any order. */
    let from = 0;
    let fresh: LogEntry[] = [];
    for (const [index, entry] of messages.entries()) {
      const isOutput = index >= given.length;
      let at = isOutput && fresh.length > 0 ? entries.length : from;
      // What the model has just written can be known only from another span of the same turn.
      while (at < entries.length && (matched.has(entries[at]!) || !isSameEntry(entries[at]!, entry)))
        at = isOutput && entries[at]!.kind === 'customer' ? entries.length : at + 1;
      const isAsked = entry.kind === 'customer' && index === given.length - 1;
      if (isAsked) at = this.repeatOf(entry, span, from);
      const known = entries[at];
      if (!known) {
        fresh.push(entry);
        if (isAsked) this.heardIn = span;
        continue;
      }
      matched.add(known);
      if (known.kind === 'result') known.result ??= (entry as Result).result;
      // Words that stand where others did were edited for the model, and were not said again.
      const wasEdited = fresh.length > 0 && entries.slice(from, at).some(isSpeech);
      const missed = fresh.filter((one) => !wasEdited || !isSpeech(one));
      entries.splice(at, 0, ...missed);
      fresh = [];
      if (isSpeech(known)) from = at + missed.length + 1;
      else from = Math.max(from, entries.findLastIndex(({ kind }, place) => place < at && kind === 'customer') + 1);
    }
    entries.push(...fresh);
  }

  /** A customer may say "yes" twice, so the message that a span answers is known only if its own trace brought it. */
  private repeatOf(entry: LogEntry, { trace }: Span, from: number): number {
    const at = this.entries.findLastIndex(({ kind }) => kind === 'customer');
    const latest = at < from ? undefined : this.entries[at];
    return latest === entry || (latest && this.heardIn?.trace === trace && isSameEntry(latest, entry)) ? at : -1;
  }

  /** A step that is not marked as a tool is one if the model has just called a tool of its name. */
  addResult({ kind, output = [] }: Span): void {
    for (const entry of this.readable(output)) {
      if (entry.kind !== 'result') continue;
      const turn = this.entries.slice(this.entries.findLastIndex((one) => one.kind === 'customer') + 1);
      const call = openCalls(turn).find(({ id, tool }) => (id && entry.id ? id === entry.id : tool === entry.tool));
      if (call) this.entries.push({ ...entry, id: entry.id ?? call.id, args: call.args ?? entry.args });
      else if (kind === 'tool') this.entries.push(entry);
    }
  }

  addUnread(entry: Extract<LogEntry, { kind: 'unread' }>): void {
    const key = `${entry.cause} ${entry.term}`;
    if (!this.unread.has(key)) this.unread.set(key, entry);
  }

  private readable(entries: LogEntry[]): LogEntry[] {
    for (const entry of entries) if (entry.kind === 'unread') this.addUnread(entry);
    return entries.filter((entry) => entry.kind !== 'unread' && (entry.kind !== 'agent' || entry.text !== ''));
  }
}

/** A turn's own input and output may be any data of the app's. */
const ifRead = (entries: LogEntry[] = []): LogEntry[] => (entries.some(({ kind }) => kind === 'unread') ? [] : entries);

/** What was said and done in a conversation, given its spans in order of time. */
export function transcriptOf(all: (Span & { spot?: Spot })[]): LogEntry[] {
  const spans = tellingSpans(all);
  const transcript = new Transcript();
  const modelled = new Set(spans.filter(({ kind }) => kind === 'model').map(({ trace }) => trace));
  const steps: [time: number, step: () => void][] = [];
  const closings: typeof steps = [];
  for (const span of spans) {
    const { kind, trace, start, end, input = [], output = [] } = span;
    if (kind === 'model') steps.push([start, () => transcript.merge(span, input, output)]);
    else if (kind !== 'turn') steps.push([start, () => transcript.addResult(span)]);
    else {
      if (!modelled.has(trace)) steps.push([start, () => transcript.merge(span, input)]);
      // Code may have added to what the model wrote. Only the end of a turn's output is its reply.
      const said = modelled.has(trace) ? ifRead(output) : output;
      const reply = said.slice(said.findLastIndex((entry) => entry.kind === 'customer') + 1);
      const asked = (): LogEntry[] => transcript.entries.filter((entry) => entry.kind === 'customer').slice(-1);
      const last = Math.max(end, ...spans.filter((other) => other.trace === trace).map((other) => other.start));
      closings.push([last, () => transcript.merge(span, asked(), reply)]);
    }
  }
  for (const [, step] of [...steps, ...closings].sort((a, b) => a[0] - b[0])) step();

  const { entries } = transcript;
  for (const { kind, lacks, spot, input: [call] = [] } of spans) {
    const answers = (entry: LogEntry): boolean =>
      entry.kind === 'result' && call?.kind === 'call' && (call.id ? entry.id === call.id : entry.tool === call.tool);
    if (lacks && !(kind === 'tool' && entries.some(answers)))
      transcript.addUnread({ kind: 'unread', cause: lacks, spot });
  }
  if (entries.some(isSpeech)) return [...entries, ...transcript.unread.values()];
  if (entries.length > 0 && transcript.unread.size === 0) transcript.addUnread({ kind: 'unread', cause: NO_MESSAGES });
  return [...transcript.unread.values()];
}
