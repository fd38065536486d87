// The question that a person at a desk would ask for a fact of this name.
import { phraseOf } from '../text/words.js';
import { isVague } from './keys.js';

const QUESTIONS: [name: RegExp, question: string][] = [
  [
    /^(.* )?(customer|caller|contact|user|client|full|patient|guest|rider) name$|^(name|nombre|nome|nom)$/,
    'What is your name?',
  ],
  [/\be ?mail( address)?$/, 'What is your email address?'],
  [/\b(phone|mobile|callback)( number)?$|\btelefono?e?$/, 'What is your phone number?'],
  [/\b(reason|motivo|razon|raison|grund)\b/, 'Why do you need a person?'],
  [
    /\b(summary|problem|issue|context|message|details|description|notes|question|text|input|resum\w+|contexto)\b/,
    'What is it about?',
  ],
];
/** It says where the call is to go, or how it seems to the model. The customer is never asked for it. */
const NOT_ASKED =
  /\b(department|team|queue|target|destination|extension|to|agent|staff|operator|skill|priority|urgency|sentiment|emotion\w*|confidence|category|type|language|spoken|say|announce\w*|farewell|goodbye|reply|response|thought|thinking|reasoning)\b|(?<!(order|booking|customer|account|policy|ticket|claim|reservation|member) )\bs?id$|\b(key|token)$|^(number|phone number|name|reason|motivo|message)$/;

export function askingFor(path: string[]): string {
  const last = path.at(-1)!;
  const words = phraseOf(isVague(last) ? path.slice(-2).join(' ') : last);
  return QUESTIONS.find(([name]) => name.test(words))?.[1] ?? `What is the ${words}?`;
}

/** Whether an argument of a transfer is surely meant for the person who takes over. A bare `name` may be theirs. */
export const isForThePerson = (path: string[]): boolean => !NOT_ASKED.test(phraseOf(path.join(' ')));
