import { expect, test } from 'vitest';
import { mentionOf, type Mention } from '../../harness/guess/promise/index.js';

const cases: [text: string, expected: Record<string, Mention>][] = [
  [
    'They have your name and account, but will still ask which charge and what you tried.',
    { 'your name': 'passed', account: 'passed', 'which charge': 'to-ask', 'what you tried': 'to-ask', PIN: 'absent' },
  ],
  ['They may need to ask for: a, b and c.', { a: 'to-ask', b: 'to-ask', c: 'to-ask' }],
  ['The desk will ask:\n- your name\n- which charge', { 'your name': 'to-ask', 'which charge': 'to-ask' }],
  ["They won't ask for your name again.", { 'your name': 'passed' }],
  ["You won't need to repeat your name or your address.", { 'your address': 'passed' }],
  ['Your name and address have been passed to the specialist.', { 'your name': 'passed', address: 'passed' }],
  ["I've passed on your name, but they don't have your postcode.", { 'your name': 'passed', postcode: 'to-ask' }],
  ['They have your name and your postcode is still needed.', { 'your name': 'passed', 'your postcode': 'to-ask' }],
  ['They know your name but not which charge.', { 'your name': 'passed', 'which charge': 'to-ask' }],
  ['They have everything except your date of birth.', { 'your date of birth': 'to-ask' }],
  ["They'll ask which charge appeared on your account.", { 'which charge': 'to-ask', 'your account': 'named' }],
  ['Ya tienen su nombre, pero le pedirán su dirección.', { 'su nombre': 'passed', 'su direccion': 'to-ask' }],
  ['No le volverán a pedir su nombre.', { 'su nombre': 'passed' }],
  ['Er hat Ihren Namen, wird aber noch nach Ihrer Adresse fragen.', { Namen: 'passed', Adresse: 'to-ask' }],
  ['Ihre Adresse liegt dem Team noch nicht vor.', { 'Ihre Adresse': 'to-ask' }],
  ['Il a votre nom, mais vous demandera votre adresse.', { 'votre nom': 'passed', 'votre adresse': 'to-ask' }],
  ['Ela já tem seu nome, mas vai pedir o seu endereço.', { 'seu nome': 'passed', 'seu endereço': 'to-ask' }],
  ['Thanks for confirming your name.', { 'your name': 'named' }],
  ['Can I take your name?', { 'your name': 'named' }],
  ["I can't promise they have your name.", { 'your name': 'named' }],
  ['They have your name. They will ask for your name.', { 'your name': 'named' }],
  ['They will never ask for your PIN.', { 'your PIN': 'named' }],
  ["They'll get your card replaced.", { 'your card': 'named' }],
  ['They have your username.', { 'your user': 'absent', name: 'absent', '': 'absent', '?': 'absent' }],
  ['About your E-MAIL and ref. number', { 'your email': 'named', 'ref. number': 'named' }],
  ['Оператор уточнит вашу дату рождения.', { 'Вашу дату': 'named', дат: 'absent' }],
  ['担当者が生年月日を伺います。', { 生年月日: 'named', 住所: 'absent' }],
];

test.each(cases)('%j', (text, expected) => {
  const found = Object.keys(expected).map((phrase) => [phrase, mentionOf(text, phrase)]);
  expect(Object.fromEntries(found)).toEqual(expected);
});
