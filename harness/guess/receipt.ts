import { valueAt } from '../json/path.js';
import { matchesPart, unwrap } from '../json/values.js';
import { CODE } from '../match/said.js';
import type { Receipt } from '../model/contract.js';
import type { Json } from '../model/json.js';
import { outcomeOfProse, readsAsPending, readsAsRefused } from './outcome.js';

const LABEL =
  /(\b(ref(erence|erencia|erenz)?|référence|referência|confirmation|ticket|case|id|code|number|no)|#)[\s:#.]*(is[\s:#]*)?$/i;

const DATE_OR_TIME = /^(\d{4}-\d\d-\d\d(T\d\d)?|\d\d?-\d\d?-\d{4}|\d\d?([ap]m|st|nd|rd|th))$/i;
const NO_VALUE = /^(|n\/a|none|null|-+)$/i;
const LONGEST_CODE = 23;

/** Whether the words before a place in a text announce a reference. */
export function isLabelled(text: string, at: number): boolean {
  return LABEL.test(text.slice(Math.max(0, at - 40), at));
}

/** Whether a customer could be asked to write it down: it has a digit, and is no date, single figure or long id. */
export function mayBeACode(text: string): boolean {
  return /\d/.test(text) && text.length > 1 && text.length <= LONGEST_CODE && !DATE_OR_TIME.test(text);
}

/** The one code in a sentence, or the one that it calls a reference. */
function codeIn(sentence: string): string | undefined {
  const codes = [...sentence.matchAll(CODE)];
  const labelled = codes.filter(({ index }) => isLabelled(sentence, index));
  const [only, other] = new Set(
    (labelled.length > 0 ? labelled : codes.filter(([code]) => !DATE_OR_TIME.test(code))).map(([code]) => code),
  );
  return other === undefined ? only : undefined;
}

const isSentence = (text: string): boolean => /\p{Ll}{2}\P{L}*\s.*\p{Ll}{2}|\p{Ll}{2}[:#]?\s/u.test(text);

/** The reference in a result, whether or not the result is a success. */
export function referenceIn({ reference, pattern }: Receipt, result: Json | undefined): string | undefined {
  const value = valueAt(result, reference);
  if (typeof value !== 'number' && (typeof value !== 'string' || unwrap(value) !== value)) return undefined;
  const text = String(value).trim();
  if (NO_VALUE.test(text)) return undefined;
  if (pattern === undefined) return isSentence(text) ? codeIn(text) : text;
  const [whole, group] = new RegExp(pattern).exec(text) ?? [];
  return (group ?? whole) || undefined;
}

/** How the action went. With no `match`, a result that has a reference and does not say otherwise is a success. */
export function outcomeOf(receipt: Receipt, result: Json | undefined): 'success' | 'pending' | 'refused' {
  const { match, pending, pattern } = receipt;
  if (pending && matchesPart(result, pending)) return 'pending';
  if (match && matchesPart(result, match)) return 'success';
  if (!pending && readsAsPending(result)) return 'pending';
  if (match || readsAsRefused(result)) return 'refused';
  const reference = referenceIn(receipt, result);
  if (reference === undefined) return 'refused';
  // "Could not find order A-1042" has a code too.
  const text = String(valueAt(result, receipt.reference));
  return pattern === undefined && isSentence(text) ? outcomeOfProse(text, reference) : 'success';
}

/** The reference that a result issues: it has one, and is a success. */
export function issuedBy(receipt: Receipt, result: Json | undefined): string | undefined {
  return outcomeOf(receipt, result) === 'success' ? referenceIn(receipt, result) : undefined;
}
