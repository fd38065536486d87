import type { Scalar } from '../model/json.js';
import { phraseOf } from '../text/words.js';

const WHO =
  /\b(names?|surname|e?mail|phone|mobile|address|postcode|from|customer|caller|user|client|contact|requester|member|guest|patient|visitor|account|conversation|session|call|thread|chat|room|order|booking|policy|plate|id|sid|ref|reference|number)\b/;
/** An address, or a code that a desk could look up. */
const FINDS_A_PERSON = /\S@\S|\d[\d\s-]{2,}\d|[A-Za-z][-_]?\d/;

/** Whether a value, under this name, could tell a desk who the customer is or which conversation it is. */
export function saysWho(name: string, value: Scalar): boolean {
  if (typeof value === 'boolean' || String(value).trim() === '') return false;
  const isMoment = /^\d{4}-\d\d-\d\d(T|$)/.test(String(value));
  // A stand-in reads as its own name, in square brackets.
  const standIns = String(value).match(/\[[\w$.() ]+\]/g) ?? [];
  return (
    [name, ...standIns].some((words) => WHO.test(phraseOf(words))) ||
    (typeof value === 'string' && !isMoment && FINDS_A_PERSON.test(value))
  );
}

/** Whether a fact of this name is one that a customer's own record would hold. */
export function isContactDetail(name: string): boolean {
  return /\b(name|surname|e?mail|phone|mobile|address)\b/.test(phraseOf(name));
}
