import crypto from 'node:crypto';
import { patch } from './patch.js';

let state = 0;

/** Starts the sequence that a label names. Seeding each step apart keeps one step's draws from shifting the next. */
export function reseed(label: string): void {
  state = 0x811c9dc5;
  for (let at = 0; at < label.length; at++) state = Math.imul(state ^ label.charCodeAt(at), 0x01000193);
}

/** Gives a function that puts the sequence back where it is now. */
export function setAsideRandomness(): () => void {
  const before = state;
  reseed('packages');
  return () => void (state = before);
}

/** A counter put through an integer hash. */
function nextWord(): number {
  state = (state + 0x9e3779b9) | 0;
  let word = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  word = Math.imul(word ^ (word >>> 15), 0x735a2d97);
  return (word ^ (word >>> 15)) >>> 0;
}

function random(): number {
  return (nextWord() * 2 ** 21 + (nextWord() >>> 11)) / 2 ** 53;
}

function fill(target: unknown, offset?: unknown, size?: unknown): unknown {
  const view = ArrayBuffer.isView(target) ? target : new Uint8Array(target as ArrayBuffer);
  const from = typeof offset === 'number' ? offset : 0;
  const bytes = new Uint8Array(
    view.buffer,
    view.byteOffset + from,
    typeof size === 'number' ? size : view.byteLength - from,
  );
  for (let at = 0; at < bytes.length; at++) bytes[at] = nextWord();
  return target;
}

function uuid(): string {
  return 'xxxxxxxx-xxxx-4xxx-vxxx-xxxxxxxxxxxx'.replace(/[xv]/g, (slot) =>
    (slot === 'x' ? nextWord() % 16 : 8 + (nextWord() % 4)).toString(16),
  );
}

function integer(...bounds: unknown[]): number {
  const [min, max] = (bounds.length > 1 ? bounds : [0, ...bounds]) as [number, number];
  return min + Math.floor(random() * (max - min));
}

export function seedRandomness(): void {
  Math.random = random;
  const sources: Record<string, (...args: unknown[]) => unknown> = {
    randomBytes: (size) => fill(Buffer.alloc(size as number)),
    randomFill: fill,
    randomFillSync: fill,
    randomInt: integer,
    randomUUID: uuid,
  };
  for (const [name, source] of Object.entries(sources)) {
    patch(crypto, name, () => (...args) => {
      const done =
        typeof args.at(-1) === 'function' ? (args.pop() as (error: null, value: unknown) => void) : undefined;
      return done ? process.nextTick(done, null, source(...args)) : source(...args);
    });
  }
  patch(crypto.webcrypto, 'getRandomValues', () => (target) => fill(target));
  patch(crypto.webcrypto, 'randomUUID', () => uuid);
}
