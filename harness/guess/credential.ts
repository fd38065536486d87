import { isObject } from '../json/values.js';
import { folded } from '../match/text.js';
import type { Json } from '../model/json.js';
import { phraseOf } from '../text/words.js';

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

function isNamed(pattern: RegExp, name: string): boolean {
  const words = folded(phraseOf(name));
  return pattern.test(words) && !ABOUT_ONE.test(words);
}

/** Whether a key or an argument is named as a credential is. `pinVerified` and `card.last4` are not. */
export function isCredential(name: string): boolean {
  return isNamed(CREDENTIAL, name);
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
