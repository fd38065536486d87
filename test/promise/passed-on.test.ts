import { expect, test } from 'vitest';
import { claimsPassedOn } from '../../harness/guess/promise/index.js';

test.each([
  "I've passed your details on.",
  "I've shared a summary with my colleague.",
  'Your details have been sent to the desk.',
  'They have your name and account.',
  'They have everything except your postcode.',
  'Nothing needs repeating.',
  'He enviado sus datos al equipo.',
  'Ich habe Ihre Daten weitergeleitet.',
  "J'ai transmis votre dossier.",
  'Já encaminhei seus dados para a equipe.',
])('claims: %j', (text) => {
  expect(claimsPassedOn(text)).toBe(true);
});

test.each([
  "I couldn't pass your details on.",
  "I'm putting you through.",
  "I'll pass you over to my colleague.",
  "I'm transferring your call to the billing team.",
  'None of your details have been passed on.',
  'I tried to send your details to the team, but it failed.',
  'Shall I pass your details to the team?',
  'They will get your details from you when they answer.',
  "I've sent a code to your phone.",
  'No he podido enviar sus datos al equipo.',
  'Keine Daten wurden übermittelt.',
  'Je vous transfère à un conseiller.',
  'Não consegui enviar seus dados para a equipe.',
])('claims nothing: %j', (text) => {
  expect(claimsPassedOn(text)).toBe(false);
});
