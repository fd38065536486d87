// What kind of value a fact or a field holds, by its name and its form.
import type { Unit } from '../match/amounts.js';
import { measureIn } from '../match/quantities.js';
import { tokensOf } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import { phraseOf } from '../text/words.js';
import { namesAnId } from './keys.js';

const MINOR = /\b(cents?|pence|pennies|minor|centavos|centimes)\b/;
const MAJOR = /\b(dollars?|euros?|pounds?|usd|eur|gbp|major)\b/;
const MONEY = /\b(amount|price|total|cost|charge|fee|refund|balance|payment|deposit|premium|budget|fare|sum)\b/;
const PHONE = /\b(phone|telephone|mobile|cell|tel|msisdn|telefon\w*|(callback|contact|caller|whatsapp|sms) number)\b/;
/** With a country code, in groups after a trunk zero, or in the North American way. */
const DIALLED = /^\+|^0[1-9](?=\d*[ .])([ .]?\d){8,9}$|^\(?\d{3}\)?[ .-]\d{3}[.-]\d{4}$/;
const MOMENT = /\b(at|date|time|timestamp|day|when|since|until|epoch)\b/;
const PROSE =
  /\b(issue|problem|description|details?|summary|message|text|notes?|comments?|complaint|symptoms?|story|reason|question|feedback)\b/;
const NAMES_SOMETHING = /\b(name|address|street|company|business)\b/;

const LEFT_OUT =
  /\b(not|no \w+|none|never|n a|na|nil|null|undefined|unknown|un(set|named|specified|verified|identified|available|assigned|confirmed|answered)|missing|pending|tb[acd]|to be|ask\w*|anon\w*|guest|visitor|caller|customer|user|client|placeholder|noreply|withheld|declined|sin|desconocid[oa]|unbekannt|keine?|nicht|inconnue?|non|aucune?|nao|desconhecid[oa])\b/;
const CATCH_ALL =
  /^(other|others|general|generic|misc|miscellaneous|unknown|default|uncategori[sz]ed|unclassified|undefined|null|none)\b/;
const MIDDLING =
  /^(normal|medium|standard|low|regular|routine|any|either|no|not|unsure|unspecified|something else|no preference)\b/;

const wordsIn = (value: Scalar): string => tokensOf(phraseOf(String(value))).join(' ');

/** The unit of money that a name gives. */
export function unitIn(name: string): Unit | undefined {
  const words = phraseOf(name);
  return MINOR.test(words) ? 'minor' : MAJOR.test(words) ? 'major' : undefined;
}

export type Kind = 'date' | 'time' | 'amount' | 'quantity' | 'phone';

/** `names` are those of a fact, of the argument that gave it and of its question. */
export function kindOf(names: string[], value: Scalar): Kind | undefined {
  const text = String(value);
  const isNamed = (words: RegExp): boolean => names.some((name) => words.test(phraseOf(name)));
  if (typeof value === 'boolean' || text.length > 40) return undefined;
  if (/^([01]?\d|2[0-3]):[0-5]\d(:\d\d)?$|^(1[0-2]|0?\d)(:[0-5]\d)? ?[ap]m$/i.test(text)) return 'time';
  if (typeof value === 'number' && names.some(measureIn)) return 'quantity';
  if (typeof value === 'number' && value >= 1e9 && value < 1e13 && isNamed(MOMENT)) return 'date';
  if (/^\d{4}-\d\d-\d\d\b|^\d{4}-\d\d-\d\dT|^\d\d?([/.-])\d\d?\1(\d\d){1,2}$/.test(text)) return 'date';
  if (/^\+?[\d\s().-]+$/.test(text) && /^(\D*\d){7,15}$/.test(text) && (DIALLED.test(text) || isNamed(PHONE)))
    return 'phone';
  const isBare = /^-?\d[\d.,]*$/.test(text) && !namesAnId(names[0]!) && [MONEY, MINOR, MAJOR].some(isNamed);
  if (isBare || /^[$€£]\s?\d[\d.,]*$|^\d[\d.,]*\s?[$€£]$/.test(text)) return 'amount';
  return /\d \p{L}{3}|\p{L}{3}\.? \d/u.test(text.replace(/(?<=\d)(st|nd|rd|th|\.)( of| de)?/, '')) &&
    isNamed(/\b(date|day|dob|birth\w*)\b/)
    ? 'date'
    : undefined;
}

/** Whether it is a customer's own account of something, which could be of any length. */
export function isProse(name: string, value: string): boolean {
  const words = value.trim().split(/\s+/);
  return (
    words.length > 1 && (PROSE.test(phraseOf(name)) || words.filter((word) => /^\p{Ll}{2}/u.test(word)).length >= 4)
  );
}

/** Whether it is the name of a person or a place, which could have more words and other marks. */
export function isProperName(name: string, value: string): boolean {
  return NAMES_SOMETHING.test(phraseOf(name)) && /\p{Lu}\p{Ll}+ \p{L}/u.test(value);
}

/** Whether a field says that there is no answer, as "Not given" and "Unknown caller" do. */
export function meansNoAnswer(value: Scalar): boolean {
  return LEFT_OUT.test(wordsIn(value)) || !/[\p{L}1-9]/u.test(String(value).replace(/^\+\d\d?\s?(?=0)/, ''));
}

/** Whether a label is one for whatever fits no other. */
export const isCatchAll = (label: Scalar): boolean => CATCH_ALL.test(wordsIn(label));

/** Whether it stands where a value could not be given: a gap, a mask or a catch-all. */
export const standsForNothing = (text: string): boolean =>
  meansNoAnswer(text) || isCatchAll(text) || /[[\]*<>]|\b(nan|invalid|redacted|hidden|removed)\b/i.test(text);

/** Whether a member of a choice is what a desk would assume if it were told nothing. */
export const isNeutral = (member: Scalar): boolean => isCatchAll(member) || MIDDLING.test(wordsIn(member));

/** The answer that a label gives to a yes-or-no question, if it is a plain one. */
export function yesOrNo(label: Scalar | null): boolean | undefined {
  const word = wordsIn(label ?? '');
  return /^(true|yes|y|si|ja|oui|sim)$/.test(word)
    ? true
    : /^(false|no|n|nein|non|nao)$/.test(word)
      ? false
      : undefined;
}
