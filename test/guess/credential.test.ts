import { expect, test } from 'vitest';
import { isCredential, isDescribedAsCredential } from '../../harness/guess/credential.js';

test('credentials are told from facts about them', () => {
  const credentials =
    'pwd userPw passwd contraseña mot_de_passe mpin totp cvv2 pin_digits otpEntered password_confirmation mfa_code ' +
    'recovery_code apikey private_key mothers_maiden_name motherMaidenName memorable_word secret_answer ' +
    'securityQuestionAnswer first_pet_name card_number cc_num pan credit_card ssn_last4 session_cookie';
  const others =
    'name maiden_name pet_name boarding_pass pin_code pinVerified pin_attempts hasPassword forgot_password card.last4 ' +
    'security_question promo_code frying_pan replace_credit_card answer shipping';
  expect(credentials.split(' ').filter((name) => !isCredential(name))).toEqual([]);
  expect(others.split(' ').filter(isCredential)).toEqual([]);
});

test.each([
  [{ format: 'password' }, true],
  [{ description: "The caller's telephone banking password, as spoken" }, true],
  [{ description: 'Six-digit one-time code sent by SMS' }, true],
  [{ description: 'The order number, not the PIN' }, false],
  [{ description: 'Why the caller needs a new password' }, false],
  [{ description: 'The email address for the password' }, false],
])('the schema %j says that it is one: %s', (schema, expected) => {
  expect(isDescribedAsCredential(schema)).toBe(expected);
});
