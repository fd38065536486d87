import { likeness } from '../guess/likely.js';
import { isUnder } from '../json/path.js';
import { isEmpty } from '../json/values.js';
import { RADICES, showsInUnits } from '../match/quantities.js';
import { plainText, shows, timesShown, tokensOf } from '../match/shows.js';
import type { Scalar } from '../model/json.js';
import type { Move } from './replayer.js';

/** The fewest characters that count as a part of a value. */
const PART = 4;
/** A long text that was cut short is recognised by its start or end, so only this many of its words are looked for. */
const MOST_WORDS = 200;
const MANY_WORDS = 30;

/** A field that exists in only one of the two runs may have the value as its name, so the name is searched too. */
function sideOf(move: Move, side: 'before' | 'after'): Scalar | undefined {
  const isOneSided = move[side] !== undefined && (move.before === undefined || move.after === undefined);
  return isOneSided ? `${move.field} ${move[side]}` : move[side];
}

/** The same quantity in another unit: cents and whole money, or a time as a date and as a count since 1970. */
function inOtherUnits(value: Scalar): Scalar[] {
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d(T.*Z)?$/.test(value))
    return [Date.parse(value), Math.floor(Date.parse(value) / 1000)];
  if (typeof value === 'boolean' || !/^-?(0|[1-9]\d*)(\.\d+)?$/.test(String(value))) return [];
  const amount = Number(value);
  const times = amount >= 1e9 && amount < 1e13 ? [amount, amount * 1000].map((ms) => new Date(ms).toJSON() ?? '') : [];
  return [amount / 100, Math.round(amount * 100), ...times];
}

/** Whether a field shows the old value before and the new one after. */
export function carries({ before, after }: Move, from: Scalar, to: Scalar): boolean {
  if (!shows(before, from) || !shows(after, to)) return false;
  if (!shows(before, to) || !shows(after, from)) return true;
  // A text may hold both values anyway, as a numbered list holds 1 and 2.
  return timesShown(after, from) < timesShown(before, from) && timesShown(after, to) > timesShown(before, to);
}

/** A name may be split over two fields, and an entry may change its place in a sorted list. */
function fieldsSharing(moves: Move[], from: Scalar, to: Scalar): string[] {
  const holders = (value: Scalar, side: 'before' | 'after'): Move[] => {
    const found = new Set<Move>();
    const words = new Set(tokensOf(String(value)));
    // A long text that is sent in pieces has a word cut in two at each break.
    let breaks = words.size > MANY_WORDS ? moves.length - 1 : 0;
    for (const word of words) {
      const showing = moves.filter((move) => shows(sideOf(move, side), word, true));
      if (showing.length === 0 && breaks-- <= 0) return [];
      for (const move of showing) found.add(move);
    }
    return [...found];
  };
  if (holders(to, 'after').length === 0) return [];
  const isNew = holders(to, 'before').length === 0 || holders(from, 'after').length === 0;
  return isNew ? holders(from, 'before').map((move) => move.field) : [];
}

/** The moved fields that give each of two numbers in the same pair of units. */
export function fieldsInUnits(moves: Move[], from: Scalar, to: Scalar): string[] {
  if (typeof from !== 'number' || typeof to !== 'number') return [];
  const follows = ({ before, after }: Move, radix: number): boolean =>
    Math.max(from, to) > radix &&
    showsInUnits(before, from, radix) &&
    showsInUnits(after, to, radix) &&
    !(showsInUnits(before, to, radix) && showsInUnits(after, from, radix));
  return moves.filter((move) => RADICES.some((radix) => follows(move, radix))).map(({ field }) => field);
}

/** The moved fields that show the old value before and the new one after. */
export function fieldsCarrying(moves: Move[], from: Scalar, to: Scalar): string[] {
  const others = inOtherUnits(to);
  const forms = [from, ...inOtherUnits(from)].slice(0, others.length + 1);
  const whole = moves.filter((move) => forms.some((form, at) => carries(move, form, others[at - 1] ?? to)));
  return whole.length > 0
    ? whole.map((move) => move.field)
    : [...fieldsInUnits(moves, from, to), ...fieldsSharing(moves, from, to)];
}

/** The field's name, and in a text the label of each line or clause that moved, as in `Reason: lost card`. */
function namesOf({ field, before, after }: Move): string[] {
  const clauses = (text: Scalar | undefined): string[] => String(text).split(/[\n;|]|[.,] /);
  const kept = new Set(clauses(after));
  const labels = clauses(before).flatMap((clause) =>
    kept.has(clause) ? [] : (/^([^:=]{1,40})[:=]/.exec(clause)?.[1] ?? []),
  );
  return [field, ...field.split('.'), ...labels];
}

/** A bucket or a label looks like any other influence, except that it is named after the fact or its question. */
export function fieldsNamedAfter(moves: Move[], path: string[], questions: string[]): string[] {
  const names = [...questions, path.join('.'), path.findLast((part) => !/^\d+$/.test(part)) ?? ''];
  const isNamed = (move: Move): boolean =>
    namesOf(move).some((label) => names.some((name) => likeness(name, label) >= 0.5));
  return moves
    .filter((move) => !isEmpty(move.before) && !isEmpty(move.after) && isNamed(move))
    .map(({ field }) => field);
}

/** The moved fields that show the same piece of each value: a word, the start or the end. */
export function fieldsWithPart(moves: Move[], from: Scalar, to: Scalar): string[] {
  const [old, next] = [tokensOf(String(from)), tokensOf(String(to))];
  const [a, b] = [old.join(''), next.join('')];
  const ends = [
    [a.slice(0, PART), b.slice(0, PART)],
    [a.slice(-PART), b.slice(-PART)],
  ];
  const words = old
    .slice(0, MOST_WORDS)
    .map((word, at) => [word, next[at] ?? word])
    .filter(([word]) => word!.length > 1);
  const has = (field: Scalar | undefined, piece: string): boolean => plainText(field).includes(piece);
  const showsPiece = ({ before, after }: Move): boolean =>
    ends.some(([x, y]) => x !== y && x!.length === PART && has(before, x!) && has(after, y!)) ||
    words.some(([x, y]) => x !== y && shows(before, x!, true) && shows(after, y!, true));
  return moves.filter(showsPiece).map((move) => move.field);
}

/** The fields under `scope` that show a value as the package stands. That alone proves nothing. */
export function fieldsShowing(fields: Map<string, Scalar>, value: Scalar, scope = ''): string[] {
  return [...fields].filter(([field, text]) => isUnder(field, scope) && shows(text, value)).map(([field]) => field);
}
