import { isUtf8 } from 'node:buffer';
import type { Json } from '../model/json.js';
import { decodeText } from '../system/encoding.js';

const [NEWLINE, QUOTE] = [10, 34];
export const [COMMA, COLON] = [44, 58];
export const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];

/** A value that runs past the bytes at hand. */
export const UNFINISHED = -1;
/** A value in which a line ends inside a string. */
export const BROKEN = -2;

const LONGEST_KEY = 40;
/** A longer text would be allocated among the large objects, which are slower to make and to free. */
const BLOCK = 1 << 16;

let spare: Buffer | undefined;

/** The parser's own message is dropped, since it quotes the log. */
function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** The part of a file that is in memory, and a place in it. */
export class Window {
  private store = spare ?? Buffer.allocUnsafe(1 << 21);
  bytes = this.store.subarray(0, 0);
  at = 0;
  line = 1;
  /** How many blanks lie between the start of the line and `at`, or -1 if anything else does. */
  indent = 0;
  hasEnded = false;
  /** How many lines the value that `endOfValue` last measured runs on for. */
  private linesInValue = 0;
  /** The end of a block that `parseLines` gave up on. */
  private slowUntil = 0;

  constructor() {
    spare = undefined;
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Drops what has been read, and adds a chunk. */
  add(chunk: Buffer): void {
    const { left } = this;
    if (left + chunk.length > this.store.length) this.store = Buffer.allocUnsafe(2 * (left + chunk.length));
    if (this.at > 0 || this.bytes.buffer !== this.store.buffer) this.bytes.copy(this.store, 0, this.at);
    chunk.copy(this.store, left);
    this.bytes = this.store.subarray(0, left + chunk.length);
    this.at = this.slowUntil = 0;
  }

  /** Leaves the memory to the next file. */
  close(): void {
    spare = this.store;
  }

  /** Skips blanks and byte order marks, and gives the next byte if there is one at hand. */
  peek(): number | undefined {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at]!;
      if (byte === NEWLINE) {
        this.line++;
        this.indent = 0;
      } else if (byte <= 32) this.indent += this.indent < 0 ? 0 : 1;
      else if (byte !== 0xef) return byte;
      else if (this.left < 3 && !this.hasEnded) return undefined;
      else if (bytes[this.at + 1] === 0xbb && bytes[this.at + 2] === 0xbf) this.at += 2;
      else return byte;
    }
    return undefined;
  }

  /** Moves on within a line. */
  moveTo(end: number): void {
    this.at = end;
    this.indent = -1;
  }

  /** Moves past the value that `endOfValue` measured. */
  pass(end: number): void {
    this.line += this.linesInValue;
    this.moveTo(end);
  }

  /** Where the line that holds a place ends. */
  endOfLine(from = this.at): number {
    const end = this.bytes.indexOf(NEWLINE, from);
    return end >= 0 ? end : this.hasEnded ? this.bytes.length : UNFINISHED;
  }

  /**
   * Parses whole lines from here, which are decoded together since a short line costs as much to decode as to parse.
   * It stops before one that is not plainly JSON in UTF-8, and says whether it moved.
   */
  parseLines(take: (value: Json, line: number) => void): boolean {
    const { bytes, at } = this;
    const end = bytes.lastIndexOf(NEWLINE, at + BLOCK);
    if (end <= at || at < this.slowUntil) return false;
    const block = bytes.subarray(at, end + 1);
    const text = isUtf8(block) ? block.toString() : '';
    let from = 0;
    for (let to; (to = text.indexOf('\n', from)) >= 0; from = to + 1) {
      const value = parsed(text.slice(from, to));
      if (value === undefined) break;
      take(value, this.line++);
    }
    const isWhole = from > 0 && from === text.length;
    if (!isWhole) this.slowUntil = end;
    this.at += isWhole ? block.length : Buffer.byteLength(text.slice(0, from));
    if (from > 0) this.indent = 0;
    return from > 0;
  }

  /** Where the object that starts here would end if it is on one line, and the next object to open as it does follows it. */
  likelyEnd(): number | undefined {
    const { bytes, at } = this;
    const key = bytes.indexOf(COLON, at);
    if (bytes[at + 1] !== QUOTE || key < 0 || key - at > LONGEST_KEY) return undefined;
    const opening = bytes.subarray(at, key);
    let end = bytes.indexOf(opening, key);
    while (end > at && (bytes[end - 1]! <= 32 || bytes[end - 1] === COMMA)) end--;
    return end > at && bytes[end - 1] === CLOSE_OBJECT && !bytes.subarray(at, end).includes(NEWLINE) ? end : undefined;
  }

  /** Where the value that starts here ends, going only by its quotes and brackets. */
  endOfValue(): number {
    const { bytes } = this;
    const { length } = bytes;
    let depth = 0;
    this.linesInValue = 0;
    for (let at = this.at; at < length; at++) {
      let byte = bytes[at]!;
      if (byte === 34) {
        while (++at < length && (byte = bytes[at]!) !== 34) {
          if (byte === 92) at++;
          else if (byte === 10) return BROKEN;
        }
        if (depth === 0 && at < length) return at + 1;
      } else if (byte === 123 || byte === 91) depth++;
      else if (byte === 125 || byte === 93) {
        if (depth <= 1) return depth === 1 || at === this.at ? at + 1 : at;
        depth--;
      } else if (depth === 0 && (byte === 44 || byte <= 32)) return Math.max(at, this.at + 1);
      else if (byte === 10) this.linesInValue++;
    }
    return UNFINISHED;
  }

  /** The JSON up to a place, if it is JSON. */
  parse(end: number, start = this.at): Json | undefined {
    return parsed(decodeText(this.bytes.subarray(start, end)));
  }
}
