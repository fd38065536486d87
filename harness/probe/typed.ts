// Compares a date, a time, an amount, a quantity or a phone number with what a field makes of it.
import { kindOf, unitIn } from '../guess/values.js';
import { unique } from '../json/lists.js';
import { isUnder } from '../json/path.js';
import { amountReader } from '../match/amounts.js';
import type { Mention } from '../match/mention.js';
import { measureIn, quantityReader } from '../match/quantities.js';
import { DEFAULT_NOW } from '../model/run.js';
import type { Subject } from './alter.js';
import { argumentGiving } from './arguments.js';
import type { Flow } from './follow.js';
import { otherValue } from './other-value.js';
import type { Move, Replayer } from './replayer.js';
import { fieldsCarrying, fieldsInUnits } from './showing.js';

/** `isQuantity`: it knows only English units, and may take half of "1 uur en 25 min" for the whole. */
type Reader = ((text: string, field: string) => Mention[]) & { isQuantity?: true };

const TIME_OF_DAY = /(?<![\d:T-])\d\d?(:\d\d|\s?[ap]\.?m\b|h\d*\b)/i;

/** Absent if the value is of none of these kinds, or a field copies it and so leaves nothing to read. */
async function readerFor(replayer: Replayer, subject: Subject, scope: string): Promise<Reader | undefined> {
  const { value } = subject.version;
  const names = [subject, argumentGiving(replayer, subject)].flatMap(
    (each) => each?.fact.path.slice(-2).join('.') ?? [],
  );
  const kind = kindOf(names, value);
  if (kind === 'amount') {
    // A key may be in another unit than its argument, but then it would not have the same value.
    const read = amountReader(value, names.map(unitIn).find(Boolean));
    return read && ((text, field) => read(text, unitIn(field.split('.').at(-1)!)));
  }
  if (kind === 'quantity')
    return Object.assign(quantityReader(Number(value), names.find(measureIn)!), { isQuantity: true as const });
  if (!kind) return undefined;
  const fields = [...replayer.base.fields].map(([field, text]) => [field, String(text)] as const);
  const isCopied = ([field, text]: readonly [string, string]): boolean => {
    const at = isUnder(field, scope) ? text.indexOf(String(value)) : -1;
    if (kind === 'time') return at >= 0 && !/^(:\d\d)?\s?[ap]\.?m/i.test(text.slice(at + String(value).length));
    return at >= 0 && (kind === 'date' || !/\+\d* ?$/.test(text.slice(0, at)));
  };
  if (fields.some(isCopied)) return undefined;
  if (kind === 'phone') return (await import('../match/phones.js')).phoneReader(String(value));
  const { dateReader, timeReader } = await import('../match/dates.js');
  if (kind === 'time') return timeReader(String(value));
  const thisYear = new Date(replayer.context.spec.now ?? DEFAULT_NOW).getUTCFullYear();
  return dateReader(
    value,
    thisYear,
    fields.some(([, text]) => TIME_OF_DAY.test(text)),
  );
}

/** The mentions in a field that a replay changed. */
function following(read: Reader, { field, before = '', after = '' }: Move): Mention[] {
  const kept = read(String(after), field).map(({ text }) => text);
  return read(String(before), field).filter(({ text }) => {
    const at = kept.indexOf(text);
    if (at >= 0) kept.splice(at, 1);
    return at < 0;
  });
}

/** How a typed value arrives. Absent if no field that follows it has a value of its kind, as with a code or a band. */
export async function followTyped(replayer: Replayer, subject: Subject, scope: string): Promise<Flow | undefined> {
  const read = await readerFor(replayer, subject, scope);
  if (!read) return undefined;
  const { value } = subject.version;
  let worse: Flow | undefined;
  for (const to of unique([...replayer.candidates(subject), otherValue(value, 'first')])) {
    const replay = await replayer.alter(subject, to);
    const moves = replay ? replayer.steadyMoves(replay, scope).filter(({ after }) => after !== undefined) : [];
    const mentions = moves.flatMap((move) =>
      following(read, move).map((mention) => ({ ...mention, field: move.field })),
    );
    const reading = (how: Mention['reads']): string[] =>
      unique(mentions.flatMap(({ reads, field }) => (reads === how ? field : [])));
    // A field with no mention may still carry it, as a count since 1970 or as a day, a month and a year.
    const unread = moves.filter(({ field }) => !mentions.some((mention) => mention.field === field));
    const whole = [...reading('same'), ...(mentions.length > 0 ? fieldsCarrying(unread, value, to) : [])];
    if (read.isQuantity) whole.push(...fieldsInUnits(moves, value, to));
    if (whole.length > 0) return { extent: 'whole', fields: whole, replay };
    if (reading('part').length > 0) worse = { extent: 'part', fields: reading('part'), replay };
    const [{ field, text: shown } = { field: undefined, text: '' }] = mentions;
    if (field !== undefined)
      worse ??= {
        extent: 'part',
        fields: [field],
        replay,
        wrong: { kind: 'misread', field, given: String(value), shown },
      };
  }
  return worse;
}
