import { wordsOf } from './text.js';

const CREDENTIAL =
  /(^| )(pin|otp|cvv|cvc|ssn|password|passcode|passphrase|secret|api key|(access|auth|refresh) token|(card|social security) number|(otp|pin|security|one time|verification) code)$/;

/** Whether a key or an argument is named like something that must not be passed on. */
export function isCredentialName(name: string): boolean {
  return CREDENTIAL.test(wordsOf(name).join(' '));
}
