import type { Scalar } from '../model/json.js';
import { isUnder } from '../value/path.js';
import { shows, tokensOf } from '../value/shows.js';
import type { Move } from './lab.js';

/** The fewest characters that count as a part of a value. */
const PART = 4;

/** A field that exists on one side only may have the value as its name. */
function sideOf(move: Move, side: 'before' | 'after'): Scalar | undefined {
  const isOneSided = move[side] !== undefined && (move.before === undefined || move.after === undefined);
  return isOneSided ? `${move.field} ${move[side]}` : move[side];
}

/** The moved fields that show the old value before and the new one after. */
export function fieldsCarrying(moves: Move[], from: Scalar, to: Scalar): string[] {
  const whole = moves.filter(
    ({ before, after }) => shows(before, from) && shows(after, to) && !(shows(before, to) && shows(after, from)),
  );
  if (whole.length > 0) return whole.map((move) => move.field);
  // A name may be split over two fields, and an entry may change its place in a sorted list.
  const holders = (value: Scalar, side: 'before' | 'after'): Move[] => {
    const found = tokensOf(String(value)).map((word) => moves.filter((move) => shows(sideOf(move, side), word, true)));
    return found.every((fields) => fields.length > 0) ? found.flat() : [];
  };
  const [before, after] = [holders(from, 'before'), holders(to, 'after')];
  const isNew = holders(to, 'before').length === 0 || holders(from, 'after').length === 0;
  return after.length > 0 && isNew ? [...new Set(before.map((move) => move.field))] : [];
}

/** The moved fields that show the same piece of each value: a word, the start or the end. */
export function fieldsWithPart(moves: Move[], from: Scalar, to: Scalar): string[] {
  const [old, next] = [tokensOf(String(from)), tokensOf(String(to))];
  const [a, b] = [old.join(''), next.join('')];
  const ends = [
    [a.slice(0, PART), b.slice(0, PART)],
    [a.slice(-PART), b.slice(-PART)],
  ];
  const words = old.map((word, at) => [word, next[at] ?? word]).filter(([word]) => word!.length > 1);
  const has = (field: Scalar | undefined, piece: string): boolean =>
    tokensOf(String(field ?? ''))
      .join('')
      .includes(piece);
  const showsPiece = ({ before, after }: Move): boolean =>
    ends.some(([x, y]) => x !== y && x!.length === PART && has(before, x!) && has(after, y!)) ||
    words.some(([x, y]) => x !== y && shows(before, x!, true) && shows(after, y!, true));
  return moves.filter(showsPiece).map((move) => move.field);
}

/** The fields under `scope` that show a value as the package stands. That alone proves nothing. */
export function fieldsShowing(fields: Map<string, Scalar>, value: Scalar, scope = ''): string[] {
  return [...fields].filter(([field, text]) => isUnder(field, scope) && shows(text, value)).map(([field]) => field);
}
