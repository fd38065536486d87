import { likeness } from '../../guess/likely.js';
import { valueAt } from '../../json/path.js';
import { isEmpty, isObject, leavesOf, same, unwrap } from '../../json/values.js';
import { plainText, shows } from '../../match/shows.js';
import type { Question } from '../../model/contract.js';
import type { Json } from '../../model/json.js';
import type { Fixture } from '../../model/stored.js';
import { parseArgument } from '../../notation/fact-name.js';
import { toolReturning } from '../../notation/results.js';

/** A shorter value, or a boolean, is in some other field by chance. */
const SHORTEST_TELLING = 3;

interface Sample {
  value: Json | undefined;
  sent: Json;
}

function factIn({ session, steps }: Fixture, fact: string): Json | undefined {
  const { tool, argument } = parseArgument(fact) ?? {};
  if (argument === undefined) return valueAt(session, fact);
  const call = steps.findLast((step) => 'tool' in step && step.tool === tool);
  return call && 'args' in call ? valueAt(call.args, argument) : undefined;
}

/** Every path through objects. A place in a list says nothing of the next package. */
function pathsIn(value: Json, path: string[] = []): string[][] {
  const open = unwrap(value);
  if (!isObject(open)) return [];
  return Object.entries(open).flatMap(([key, part]) => [[...path, key], ...pathsIn(part, [...path, key])]);
}

function isCopy(field: Json | undefined, value: Json | undefined): boolean {
  if (typeof field === 'object' || typeof value === 'object') return same(field, value);
  return plainText(field) === plainText(value);
}

function holds(field: Json | undefined, value: Json | undefined): boolean {
  return !isObject(field) && leavesOf(value).every((leaf) => shows(JSON.stringify(field), leaf.value, true));
}

/**
 * The field in which the fixtures show a question's fact, with what they show there when the fact is not held. A field
 * that only includes the fact may be a summary, which is always filled, so it must also be seen empty.
 */
export function recordedField(
  id: string,
  { fact, emptyValues = [] }: Question,
  fixtures: Fixture[],
): { path: string[]; placeholders: Json[] } | undefined {
  if (toolReturning(fact)) return undefined;
  const samples = (isAnswered: boolean): Sample[] =>
    fixtures
      .filter(({ handoff }) => handoff.package !== null && handoff.open.includes(id) !== isAnswered)
      .map((fixture) => ({ value: factIn(fixture, fact), sent: fixture.handoff.package }))
      .filter(({ value }) => isEmpty(value, emptyValues) !== isAnswered);
  const [held, unheld] = [samples(true), samples(false)];
  if (held.length === 0) return undefined;

  const isTelling = held.some(
    ({ value }) => typeof value !== 'boolean' && plainText(JSON.stringify(value)).length >= SHORTEST_TELLING,
  );
  const nearness = (path: string[]): number => Math.max(...[fact, id].map((name) => likeness(name, path.join(' '))));
  const everywhere = (test: typeof isCopy, path: string[]): boolean =>
    held.every(({ value, sent }) => test(valueAt(sent, path), value));
  const fillers = (path: string[]): Json[] =>
    unheld.map(({ sent }) => valueAt(sent, path) ?? null).filter((field) => !isEmpty(field, emptyValues));

  const paths = pathsIn(held[0]!.sent).filter((path) => isTelling || nearness(path) > 0);
  // A filler that varies, or is one of the fact's own values, is no placeholder: the field has another source.
  const isPlaceholder = (filler: Json, _: number, [first]: Json[]): boolean =>
    same(filler, first) && !held.some(({ value }) => isCopy(filler, value));
  const copies = paths.filter((path) => everywhere(isCopy, path) && fillers(path).every(isPlaceholder));
  const wider = (): string[][] =>
    paths.filter((path) => unheld.length > 0 && fillers(path).length === 0 && everywhere(holds, path));
  const [best, next] = (copies.length > 0 ? copies : wider()).sort((a, b) => nearness(b) - nearness(a));
  if (!best || (next && nearness(next) === nearness(best))) return undefined;
  return { path: best, placeholders: fillers(best) };
}
