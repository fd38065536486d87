import type { Json, JsonObject } from '../model/json.js';
import { bytesOf } from './bytes.js';
import { whyNotJson } from './not-json.js';
import {
  BROKEN,
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  OPEN_LIST,
  OPEN_OBJECT,
  UNFINISHED,
  Window,
} from './window.js';

/** A list or object of more bytes than this is read in parts. */
const LARGE = 4 << 20;
const MOST_WRONG_GUESSES = 10;

/** A list that is read an element at a time. */
export interface Parent {
  /** What came before it in the object that holds it. */
  owner?: JsonObject;
  key?: string;
  /** The position of the element that is being read, from 1. */
  item?: number;
}

export interface RecordSink {
  record(value: Json, line: number, parent?: Parent): void;
  /** `isWhole` is false if the list broke off. */
  endOf(parent: Parent, isWhole: boolean): void;
  bad(line: number, cause: string): void;
}

/** It yields whenever it needs more bytes. */
type Reading<T = void> = Generator<void, T>;

/** Splits JSON Lines, a JSON document of any size, or several documents in a row, into records. */
class Splitter {
  private wrongGuesses = 0;

  constructor(
    private readonly window: Window,
    private readonly sink: RecordSink,
  ) {}

  *file(isNamedLines: boolean): Reading {
    const { window } = this;
    if ((yield* this.next()) === undefined) return;
    while (!window.hasEnded && window.left < LARGE) yield;
    const { line } = window;
    const mayBeWhole = window.hasEnded && !isNamedLines && window.peek() === OPEN_OBJECT;
    const whole = mayBeWhole ? window.parse(window.bytes.length) : undefined;
    if (whole !== undefined) return this.sink.record(whole, line);
    if (this.holdsLines(isNamedLines)) return yield* this.lines();
    for (let byte; (byte = yield* this.next()) !== undefined;) {
      const { indent } = window;
      if (byte === COMMA) window.moveTo(window.at + 1);
      else if (!(byte === OPEN_LIST ? yield* this.list({}) : yield* this.value())) yield* this.recover(indent);
    }
  }

  /** A file's name is no proof, and its first lines may be the bad ones. */
  private holdsLines(isNamedLines: boolean): boolean {
    const { window } = this;
    const first = window.endOfLine();
    if (first === UNFINISHED) return isNamedLines;
    const text = window.bytes.toString('latin1', window.at, first).trim();
    if (text === '{' || text === '[') return false;
    if (isNamedLines) return true;
    if (window.parse(first) !== undefined) return /\S/.test(window.bytes.toString('latin1', first, first + 100));
    if (/^\[\s*[[{]|\[$/.test(text)) return false;
    const second = window.endOfLine(first + 1);
    return second > first && typeof window.parse(second, first + 1) === 'object';
  }

  private *next(): Reading<number | undefined> {
    while (this.window.peek() === undefined && !this.window.hasEnded) yield;
    return this.window.peek();
  }

  private *lines(): Reading {
    const { window, sink } = this;
    const take = (value: Json, line: number): void => sink.record(value, line);
    while ((window.peek() ?? (yield* this.next())) !== undefined) {
      if (window.parseLines(take)) continue;
      const end = window.endOfLine();
      if (end !== UNFINISHED) {
        const value = window.parse(end);
        if (value === undefined) sink.bad(window.line, `is not valid JSON${this.whyNot(end)}`);
        else sink.record(value, window.line);
        window.moveTo(end);
      } else if (window.left < LARGE) yield;
      else if (!(yield* this.value())) yield* this.skipLine();
    }
  }

  private *skipLine(): Reading {
    const { window } = this;
    while (window.endOfLine() === UNFINISHED) {
      window.moveTo(window.bytes.length);
      yield;
    }
    window.moveTo(window.endOfLine());
  }

  /** After a fault, finds the next line on which an object starts as far in as the faulty value did. */
  private *recover(indent: number): Reading<boolean> {
    for (;;) {
      yield* this.skipLine();
      const byte = yield* this.next();
      if (byte === undefined) return false;
      if (byte === OPEN_OBJECT && this.window.indent === indent) return true;
    }
  }

  /** Where the next value ends. It is `UNFINISHED` only if the file ends first, or it is a large list or object. */
  private *measure(): Reading<number> {
    const { window } = this;
    const canSplit = window.peek() === OPEN_LIST || window.peek() === OPEN_OBJECT;
    for (;;) {
      const end = window.endOfValue();
      if (end !== UNFINISHED || window.hasEnded || (canSplit && window.left > LARGE)) return end;
      for (const wanted = 2 * window.left; window.left < wanted && !window.hasEnded;) yield;
    }
  }

  private whyNot(end: number): string {
    return whyNotJson(this.window.bytes.toString('latin1', this.window.at, end));
  }

  private fail(line: number, isCutShort = false, why = ''): false {
    this.sink.bad(line, isCutShort ? 'starts JSON that is never finished' : `starts JSON that is not valid${why}`);
    return false;
  }

  /** Reads one value, and says whether the place after it is known. */
  private *value(parent?: Parent): Reading<boolean> {
    const { window } = this;
    const { line, indent } = window;
    const end = yield* this.measure();
    if (end === UNFINISHED && window.left > LARGE) return yield* this.large({});
    const value = end < 0 ? undefined : window.parse(end);
    const why = value === undefined ? this.whyNot(end) : '';
    if (value === undefined && (end < 0 || indent >= 0 || !parent)) return this.fail(line, end === UNFINISHED, why);
    window.pass(end);
    if (value === undefined) this.fail(line, false, why);
    else this.sink.record(value, line, parent);
    return true;
  }

  private *large(parent: Parent): Reading<boolean> {
    const byte = this.window.peek();
    if (byte === OPEN_LIST) return yield* this.list(parent);
    return byte === OPEN_OBJECT ? yield* this.members(parent.owner) : this.fail(this.window.line, true);
  }

  private *list(parent: Parent): Reading<boolean> {
    const { window } = this;
    const { line } = window;
    let isWhole = true;
    window.moveTo(window.at + 1);
    for (let byte; isWhole && (byte = window.peek() ?? (yield* this.next())) !== CLOSE_LIST;) {
      const { indent } = window;
      if (byte === undefined) isWhole = this.fail(line, true);
      else if (byte === COMMA) window.moveTo(window.at + 1);
      else {
        parent.item = (parent.item ?? 0) + 1;
        isWhole = this.guess(parent) || (yield* this.value(parent)) || (indent >= 0 && (yield* this.recover(indent)));
      }
    }
    if (isWhole) window.moveTo(window.at + 1);
    this.sink.endOf(parent, isWhole);
    return isWhole;
  }

  /** Measuring an element costs half as much as parsing it, and a guess at its end that parses must be right. */
  private guess(parent: Parent): boolean {
    const { window } = this;
    const end = this.wrongGuesses < MOST_WRONG_GUESSES ? window.likelyEnd() : undefined;
    const value = end === undefined ? undefined : window.parse(end);
    this.wrongGuesses = value === undefined ? this.wrongGuesses + 1 : 0;
    if (value === undefined) return false;
    window.moveTo(end!);
    this.sink.record(value, window.line, parent);
    return true;
  }

  /** Reads a large object: its large members in parts, and the others in batches, each as an object of its own. */
  private *members(outer?: JsonObject): Reading<boolean> {
    const { window } = this;
    const { line } = window;
    let batch: JsonObject = Object.create(null) as JsonObject;
    let [size, hasLarge] = [0, false];
    let key: string | undefined;
    window.moveTo(window.at + 1);
    for (let byte; (byte = yield* this.next()) !== CLOSE_OBJECT;) {
      if (byte === undefined) return this.fail(line, true);
      if (byte === COMMA || byte === COLON) {
        window.moveTo(window.at + 1);
        continue;
      }
      const end = yield* this.measure();
      if (end === UNFINISHED && key !== undefined) {
        if (!(yield* this.large({ owner: { ...outer, ...batch }, key }))) return false;
        [key, hasLarge] = [undefined, true];
        continue;
      }
      const value = end === BROKEN || end === UNFINISHED ? undefined : window.parse(end);
      if (value === undefined || (key === undefined && typeof value !== 'string')) return this.fail(window.line);
      if (typeof value === 'object') size += end - window.at;
      window.pass(end);
      if (key === undefined) key = value as string;
      else [batch[key], key] = [value, undefined];
      if (size < LARGE) continue;
      this.sink.record(batch, line);
      [batch, size, hasLarge] = [Object.create(null) as JsonObject, 0, true];
    }
    window.moveTo(window.at + 1);
    if (Object.keys(batch).length > 0) this.sink.record(batch, line, hasLarge ? BESIDE : undefined);
    return true;
  }
}

/** The parent of what lies beside a large list, such as a count or a date, and so need not be of use. */
export const BESIDE: Parent = {};

/** Streams the JSON records of a file. */
export async function readRecords(path: string, sink: RecordSink): Promise<void> {
  const window = new Window();
  const reading = new Splitter(window, sink).file(/\.(jsonl|ndjson)(\.gz)?$/i.test(path));
  for await (const chunk of bytesOf(path)) {
    window.add(chunk);
    reading.next();
  }
  window.hasEnded = true;
  reading.next();
  window.close();
}
