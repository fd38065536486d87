import { wordsOf } from './text.js';

const CREDENTIAL =
  /\b(password|passcode|passphrase|pin|otp|cvv|cvc|ssn|secret|api key|(access|auth|refresh|verification|session) token|(security|verification|one time|auth) code|(card|social security) (number|no)|security answer)( (code|number|value))?$/;

/** Whether a key or an argument is named as a credential is. `pinVerified` and `card.last4` are not. */
export function isCredential(name: string): boolean {
  const words = wordsOf(name).join(' ');
  return CREDENTIAL.test(words) && !/\b(is|has|needs|requires|masked|hashed|verified)\b|\bpin code$/.test(words);
}
