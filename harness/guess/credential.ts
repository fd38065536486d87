import { memoize } from '../json/memoize.js';
import { isObject } from '../json/values.js';
import { passesLuhn } from '../match/cards.js';
import { folded } from '../match/text.js';
import type { Json, Scalar } from '../model/json.js';
import { phraseOf, wordsOf } from '../text/words.js';

/** By kind: what is typed in, a one-time code, a card's numbers, a national id, a key, and an answer that proves who one is. */
const KINDS = [
  'pass ?(word|code|phrase|key)|pass?wd|pwd?|pswd|[mt]?pin|contrasena|senha|passwort|kennwort|mot de passe',
  '[th]?otp|(security|verification|verify|one time|auth|authentication|login|sms|2fa|mfa|two factor|recovery|backup|reset) (code|key)',
  'cv[vc]2?|csc|(card|cc) ?(number|no|num)|^(card )?[pt]an|^(credit|debit|payment) ?card',
  'ssn( ?(last ?)?(4|four))?|last ?(4|four) (of )?ssn|social security (number|no)',
  'secret|jwt|(api|private|secret) ?key|(access|auth|refresh|verification|session|bearer|api|id|reset) token|(seed|recovery) phrase|session cookie|magic link',
  '(security|secret|challenge|memorable|verification)( question)? (answer|response|word|phrase|date|place|name|info(rmation)?)',
  'mother( ?s)? maiden( name)?|(first|childhood) (pet|school)( ?s)?( name)?',
];
/** Words that say only which copy or try of it this is. */
const QUALIFIER = 'code|number|value|digits|input|entered|given|guess|answer|confirm(ation)?|plain(text)?|\\d';
const CREDENTIAL = new RegExp(`\\b(${KINDS.join('|')})( ?(${QUALIFIER}))?$`);

const PRIVATE_NUMBER = /\b(iban|(account|acct|routing|passport) (number|no|num))$/;
const PERSONAL =
  /\b(ssn|social security|password|passcode|pin|cvv|cvc|iban|passport|dob|birth|birthdate|email|phone|(card|account) (number|no))\b/;
const ABOUT_ONE = /\b(is|has|needs|requires|masked|hashed|verified|forgot|not|no|never|without)\b(?!$)|\bpin code$/;
const OF_A_CARD = /\b(card|cc|pan)( (number|no|num))?$/;
/** Visa, Mastercard, American Express and Discover. Other long numbers, such as an IMEI, have the same checksum. */
const CARD = /^(4\d{15}|(5[1-5]|2[2-7]|6[05])\d{14}|3[47]\d{13})$/;
const POSTAL = /\b(address|shipping|delivery|location|postal|map)\b/;
const MASKED = /[*•#]{2}|x{3}|^[[<]|^0+$/i;
const STATUS =
  /^(un)?(verified|set|known|provided|given)$|^(redacted|hidden|withheld|reset|none|null|yes|true|false|failed|expired|correct|wrong)$|^not /i;

function isNamed(pattern: RegExp, name: string): boolean {
  const words = folded(phraseOf(name));
  return pattern.test(words) && !ABOUT_ONE.test(words);
}

/** Whether a key or an argument is named as a credential is. `pinVerified` and `card.last4` are not. */
export const isCredential = (name: string): boolean => isNamed(CREDENTIAL, name);

/** The same for a key, of which every run has the same few. */
const isCredentialKey = memoize(isCredential);

/** The name that a text's last words give to what follows them, if it is a credential's. */
function credentialEnding(words: string[]): string | undefined {
  return [1, 2, 3].map((count) => words.slice(-count).join(' ')).find(isCredential);
}

/** Whether a sentence speaks of a credential. */
export function mentionsCredential(text: string): boolean {
  const words = wordsOf(text);
  return words.some((_, at) => credentialEnding(words.slice(Math.max(0, at - 2), at + 1)) !== undefined);
}

const isCardNumber = (text: string): boolean => CARD.test(text.replace(/[ -]/g, '')) && passesLuhn(text);

/** Whether both a value's name and its form say that it is a credential, and not a mask, a status or a postal PIN. */
export function isSurelyCredential(path: string[], value: Scalar): boolean {
  const [name = '', text] = [path.findLast((part) => !/^\d+$/.test(part)), String(value)];
  if (typeof value === 'boolean' || text.length < 3 || !isCredentialKey(name) || POSTAL.test(phraseOf(path.join(' '))))
    return false;
  if (OF_A_CARD.test(phraseOf(name))) return isCardNumber(text);
  const isNumeric = /\b(pin|otp|cv[vc]2?|csc|ssn|code)\b/.test(phraseOf(name));
  return (
    !MASKED.test(text) && (isNumeric ? /^[\w -]*\d[\w -]*$/.test(text) && !/[a-z]{4}/.test(text) : !STATUS.test(text))
  );
}

/** The card numbers in a text, and the digits that it calls a PIN or a code. */
export function credentialsIn(text: string): { name: string; value: string }[] {
  if (!/\d{3}/.test(text)) return [];
  return [...text.matchAll(/(?<![\w.-])\d(?:[ -]?\d){2,18}(?![\w-]|\.\d)/g)].flatMap(({ 0: value, index }) => {
    if (isCardNumber(value)) return { name: 'card number', value };
    const before = text.slice(Math.max(0, index - 60), index);
    const words = /[\p{L}]["':=\s]*$/u.test(before) ? wordsOf(before) : [];
    const isStated = /^(is|was|es|ist|est|é)$/.test(words.at(-1) ?? '');
    const name = credentialEnding(isStated ? words.slice(0, -1) : words);
    // An Indian address ends in a PIN of six digits.
    const mayBePostal = name === 'pin' && value.length === 6 && !isStated;
    return name && !mayBePostal && isSurelyCredential([name], value) ? { name, value } : [];
  });
}

/** Whether an argument's schema says that it is one, whatever its name: "The caller's password, as spoken". */
export function isDescribedAsCredential(schema: Json | undefined): boolean {
  if (!isObject(schema)) return false;
  const { format, description = '' } = schema;
  const [subject = ''] = String(description).split(
    /[,.;:(]| (?:for|that|which|from|on|to|used|sent|given|as|about|with|e\.g) /i,
  );
  return format === 'password' || isCredential(subject);
}

/** Whether it is named as a bank or passport number is. Some desks need these, so they are proposed and never warned of. */
export function isPrivateNumber(name: string): boolean {
  return isNamed(PRIVATE_NUMBER, name);
}

/** Whether it is named as personal data is, which includes contact details. */
export function isPersonal(name: string): boolean {
  return PERSONAL.test(phraseOf(name));
}
