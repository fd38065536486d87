import { phraseOf } from '../text/words.js';

const TEXTS: [kind: RegExp, values: string[]][] = [
  [/date time/, ['2026-02-17T09:30:00Z', '2026-03-24T14:45:00Z']],
  [/\b(date|dob|birth|day)\b/, ['1987-02-17', '1992-11-24']],
  [/\btime\b/, ['09:30:00', '14:45:00']],
  [/\be ?mail\b/, ['noor.vale@example.com', 'tomas.reed@example.org']],
  [/\b(phone|mobile|tel)\b/, ['+12025550147', '+12025550183']],
  [/\b(url|uri|link)\b/, ['https://example.com/first', 'https://example.org/other']],
  [/\buuid\b/, ['3f2b8c1e-7a4d-4e69-9b15-c08d5e6f7a21', '9c41d7e2-5b38-4f06-a7c9-1e2f3b4d5c68']],
  [/\b(pin|cvv|otp|code|number|zip)\b/, ['7362', '5918']],
];
const FULL_NUMBERS: [kind: RegExp, value: string][] = [
  [/\bcard (number|no)$/, '4000056655665556'],
  [/\biban$/, 'DE89370400440532013000'],
  [/\b(ssn|social security (number|no))$/, '900-55-3184'],
  [/\b(account|routing|passport) (number|no)$/, '583920174'],
];

/** Two values that a tool could parse, by a schema's format or an argument's name. */
export function samplesFor(name: string): string[] | undefined {
  return TEXTS.find(([kind]) => kind.test(phraseOf(name)))?.[1];
}

/** A test number of full length. With a short one, the last four digits that an agent may show would be all of it. */
export function fullNumberFor(name: string): string | undefined {
  return FULL_NUMBERS.find(([kind]) => kind.test(phraseOf(name)))?.[1];
}
