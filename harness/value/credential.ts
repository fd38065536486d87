import { wordsOf } from './text.js';

const CREDENTIAL =
  /\b(password|passcode|passphrase|pin|otp|cvv|cvc|ssn( ?(last ?)?(4|four))?|last ?(4|four) (of )?ssn|secret|api key|(access|auth|refresh|verification|session) token|(security|verification|one time|auth) code|(card|social security) (number|no)|security answer)( (code|number|value))?$/;

const PRIVATE_NUMBER = /\b(iban|(account|acct|routing|passport) (number|no|num))$/;
const ABOUT_ONE = /\b(is|has|needs|requires|masked|hashed|verified)\b|\bpin code$/;

/** Whether a key or an argument is named as a credential is. `pinVerified` and `card.last4` are not. */
export function isCredential(name: string): boolean {
  const words = wordsOf(name).join(' ');
  return CREDENTIAL.test(words) && !ABOUT_ONE.test(words);
}

/** Whether it is named as a bank or passport number is. Some desks need these, so they are proposed and never warned of. */
export function isPrivateNumber(name: string): boolean {
  const words = wordsOf(name).join(' ');
  return PRIVATE_NUMBER.test(words) && !ABOUT_ONE.test(words);
}
