import type { Json, Scalar } from '../model/json.js';
import { mapLeaves } from './json.js';
import { readingsOf } from './shows.js';
import { escapeRegExp, unique } from './text.js';

/** A value of the same shape that says nothing else about the secret. */
export function standIn(value: Scalar): Scalar {
  if (typeof value === 'boolean') return value;
  const mask = (digit: string, letter: string): string =>
    String(value).replace(/[\p{L}\p{N}]/gu, (char) => {
      if (/\p{N}/u.test(char)) return digit;
      return /\p{Lu}/u.test(char) ? letter.toUpperCase() : letter;
    });
  const first = mask(typeof value === 'number' ? '1' : '0', 'x');
  const masked = first === String(value) ? mask('9', 'y') : first;
  return typeof value === 'number' ? Number(masked) : masked;
}

export interface Redactor {
  text(text: string): string;
  json<T>(value: T): T;
}

/** Finds a secret however it is spaced. A short one must stand alone, or it would match inside other values. */
function sourceFor(secret: string): string[] {
  const chars = secret.match(/[\p{L}\p{M}\p{N}]/gu) ?? [];
  if (secret.length < 3) return [];
  if (chars.length < 3) return [escapeRegExp(secret)];
  const spaced = chars.join('[^\\p{L}\\p{N}\\n]{0,3}');
  if (chars.length >= 6) return [spaced];
  const kind = chars.every((char) => /\p{N}/u.test(char)) ? '\\p{N}' : '[\\p{L}\\p{N}]';
  return [`(?<!${kind})${spaced}(?!${kind})`];
}

/** Replaces each of the secrets, plain or encoded, wherever it turns up. */
export function createRedactor(secrets: Iterable<Scalar>): Redactor {
  const values = unique([...secrets].filter((secret) => typeof secret !== 'boolean').map(String));
  const sources = values.sort((a, b) => b.length - a.length).flatMap(sourceFor);
  if (sources.length === 0) return { text: (text) => text, json: (value) => value };
  const pattern = new RegExp(sources.join('|'), 'giu');
  const mask = (found: string): string => String(standIn(found));
  const hidesOne = (run: string): boolean => readingsOf(run).some((text, at) => at > 0 && text.search(pattern) >= 0);
  const text = (original: string): string =>
    original.replace(pattern, mask).replace(/[\w%+/.~-]{4,}/g, (run) => (hidesOne(run) ? mask(run) : run));
  const keys = (value: Json): Json => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(keys);
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [/\d/.test(key) ? text(key) : key, keys(part)]),
    );
  };
  const leaf = (value: Scalar): Scalar => {
    if (typeof value === 'string') return text(value);
    return text(String(value)) === String(value) ? value : standIn(value);
  };
  return { text, json: <T>(value: T) => keys(mapLeaves(value as Json, leaf)) as T };
}
