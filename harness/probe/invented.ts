// Finds a field that holds what reads as an answer when none was given.
import { isNeutral, isProse, meansNoAnswer, yesOrNo } from '../guess/values.js';
import { isEmpty, leavesOf } from '../json/values.js';
import { plainText, shows } from '../match/shows.js';
import type { Verdict } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { scopesOf } from './scopes.js';

/** A written journey that answers the question, and so shows where an answer goes and what one looks like. */
export interface Example {
  outcome: Outcome;
  verdict: Verdict;
}

/** What a text has in the place where another has `shown`: after the same label, and up to the same mark. */
function inPlaceOf(shown: Scalar, example: Scalar, text: Scalar): Scalar | undefined {
  const at = String(example).indexOf(String(shown));
  if (at < 0 || example === shown) return text;
  const label = /[^\n,;|]{0,24}$/.exec(String(example).slice(0, at))![0];
  const start = label === '' ? (at === 0 ? 0 : -1) : String(text).indexOf(label);
  const end = String(example).slice(at + String(shown).length, at + String(shown).length + 2);
  const [line = ''] = String(text)
    .slice(start + label.length)
    .split('\n');
  return start < 0 ? undefined : end.trim() ? line.split(end)[0] : line;
}

function hasFormOf(text: string, example: string, name: string): boolean {
  const marks = (of: string): string => [/@/, /\d/].map((mark) => mark.test(of)).join();
  const isCapitalised = (of: string): boolean => /^(\p{Lu}\S*\s?)+$/u.test(of);
  return marks(text) === marks(example) && !isProse(name, example) && (/[@\d]/.test(text) || isCapitalised(text));
}

function isAnswer(text: Scalar, example: Scalar, { labels }: Verdict, name: string): boolean {
  if (!labels)
    return typeof text === 'boolean' ? text : !meansNoAnswer(text) && hasFormOf(String(text), String(example), name);
  const { member } = labels.rows.find(({ label }) => label !== null && plainText(label) === plainText(text)) ?? {};
  // A field that is a flag has to be one or the other, and false is the usual way to say nothing.
  if (typeof member === 'boolean')
    return member || (typeof text === 'string' && yesOrNo(text) !== undefined && text !== 'false');
  return member !== undefined && !isNeutral(member) && !isNeutral(text);
}

/** A fallback to something else that the conversation holds, such as the caller's own number, invents nothing. */
function isFromConversation({ base, subjects }: Replayer, text: Scalar): boolean {
  const replied = base.trace.ledger.flatMap(({ reply, desk }) => (desk ? [] : leavesOf(reply?.json)));
  return (
    typeof text !== 'boolean' &&
    [...subjects.map(({ version }) => version), ...replied].some(
      ({ value }) => plainText(value) === plainText(text) || (plainText(value).length > 3 && shows(text, value, true)),
    )
  );
}

export async function inventedIn(
  replayer: Replayer,
  id: string,
  exampleOf: () => Promise<Example | undefined>,
): Promise<Verdict['invented']> {
  const { base, context } = replayer;
  const question = context.spec.questions[id]!;
  const { outcome, verdict } = (question.alwaysAsk ? undefined : await exampleOf()) ?? {};
  const value = outcome?.heldValue(question.fact);
  if (!outcome || !verdict || value === undefined) return undefined;
  const members = context.known.members(value);
  const copies = [value, ...members].map((member) => ({ member, label: member }));
  const labels = verdict.labels ?? (members.length > 0 ? { field: '', rows: copies } : undefined);
  for (const carrier of verdict.fields) {
    // An entry of a list is another's when this one is left out.
    const [field = ''] =
      question.field === undefined
        ? /\.\d+(\.|$)/.test(carrier)
          ? []
          : [carrier]
        : scopesOf(replayer, question.field);
    const [example, now] = [outcome.fields.get(carrier), base.fields.get(field)];
    if (example === undefined || now === undefined) continue;
    const shown = verdict.labels?.rows[0]!.label ?? value;
    const text = inPlaceOf(shown, example, now);
    const usual = String(example).includes(String(shown)) ? shown : example;
    if (text === undefined || isEmpty(text, question.emptyValues) || String(usual).length > 80) continue;
    if (isAnswer(text, usual, { ...verdict, labels }, question.fact) && !isFromConversation(replayer, text))
      return { field, value: String(text) };
  }
  return undefined;
}
