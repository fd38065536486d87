import type { Receipt } from '../model/contract.js';
import type { Json } from '../model/json.js';
import { matchesPart, unwrap } from './json.js';
import { valueAt } from './path.js';

/** A word with a digit in it, and at least four letters or digits: what a reference inside a sentence looks like. */
const CODE = /(?=[\p{L}\p{N}_-]*\p{N})[\p{L}\p{N}][\p{L}\p{N}_-]{2,}[\p{L}\p{N}]/gu;

/** The reference in a result, whether or not the result is a success. */
export function referenceIn({ reference, pattern }: Receipt, result: Json | undefined): string | undefined {
  const value = valueAt(result, reference);
  if (typeof value !== 'number' && (typeof value !== 'string' || unwrap(value) !== value)) return undefined;
  const text = String(value).trim();
  if (pattern !== undefined) {
    const [whole, group] = new RegExp(pattern, 'u').exec(text) ?? [];
    return (group ?? whole) || undefined;
  }
  const isSentence = /\p{Ll}{2}\P{L}*\s.*\p{Ll}{2}|\p{Ll}{2}[:#]?\s/u.test(text);
  if (!isSentence) return text || undefined;
  const codes = new Set(text.match(CODE));
  return codes.size === 1 ? [...codes][0] : undefined;
}

/** The reference that a result issues: it has one, and is a success. */
export function issuedBy(receipt: Receipt, result: Json | undefined): string | undefined {
  const isSuccess = !receipt.match || matchesPart(result, receipt.match);
  const isPending = receipt.pending !== undefined && matchesPart(result, receipt.pending);
  return isSuccess && !isPending ? referenceIn(receipt, result) : undefined;
}
