import { LIMITS } from '../model/limits.js';

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
}

/** The source of a regular expression for a pattern in which `*` matches anything. */
export function wildcardSource(pattern: string): string {
  return pattern.split('*').map(escapeRegExp).join('.*');
}

/** The words of a text or an identifier, in lower case. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Whether two names differ only in case and punctuation, as `Seat Agent` and `seatAgent` do. */
export function isSameName(a: string, b: string): boolean {
  return wordsOf(a).join('') === wordsOf(b).join('');
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function listOf<T>(value: T | readonly T[] | undefined): T[] {
  return value === undefined ? [] : Array.isArray(value) ? [...(value as T[])] : [value as T];
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Ends a sentence about something that is past a limit. */
export function pastLimit(limit: 'nesting' | 'values' | 'contractValues' | 'characters' | 'messages'): string {
  const most = LIMITS[limit].toLocaleString('en');
  if (limit === 'nesting') return `is nested past the limit of ${most} levels`;
  return `is past the limit of ${most} ${limit === 'contractValues' ? 'values' : limit}`;
}

export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | null)?.message;
  if (typeof message === 'string') return message;
  try {
    return typeof error === 'object' ? JSON.stringify(error) : String(error);
  } catch {
    return 'a value that cannot be shown';
  }
}
