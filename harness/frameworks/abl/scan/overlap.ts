import { conditionOf, type Expression } from '../project/condition.js';
import type { Agent, Entry } from '../project/types.js';
import { choiceOf, comparisonOf, expressionOf, isAlwaysFalse, isSame, operandsOf } from './logic.js';
import type { RouteSetup } from './settings-types.js';

interface Tested {
  entry: Entry;
  /** Its text, if it is prose or was not understood. */
  text?: string;
  /** Each way in which it matches, as the parts that must all hold. */
  ways: Expression[][];
}

function tested(entry: Entry): Tested {
  const condition = entry.when && conditionOf(entry.when);
  const expression = expressionOf(entry.when);
  if (!expression || expression.kind === 'unknown')
    return { entry, ways: [], text: condition && 'text' in condition ? condition.text : undefined };
  const ways = operandsOf(expression, 'or').filter((way) => !isAlwaysFalse(way));
  return { entry, ways: ways.map((way) => operandsOf(way, 'and')) };
}

/** Why the earlier part holds along with the later one, if it does. */
function follows(earlier: Expression, later: Expression): string | undefined {
  const [first, second] = [choiceOf(earlier), choiceOf(later)];
  const shared =
    first?.path === second?.path ? first?.values.find((value) => second!.values.includes(value)) : undefined;
  if (shared !== undefined) return `both match when ${first!.path} is ${JSON.stringify(shared)}`;
  if (isSame(earlier, later)) return 'both test the same thing';
  const [short, long] = [comparisonOf(earlier), comparisonOf(later)];
  const isSearch = short?.operator === 'contains' && long?.operator === 'contains' && short.path === long.path;
  return isSearch && typeof short.value === 'string' && String(long.value).includes(short.value)
    ? `whatever contains ${JSON.stringify(long.value)} contains ${JSON.stringify(short.value)}`
    : undefined;
}

/** A narrow route before a wide one is how a fallback is written, so only an earlier route that asks no more counts. */
function whyBoth(earlier: Tested, later: Tested): string | undefined {
  if (earlier.text !== undefined && earlier.text === later.text) return 'both have the same condition';
  for (const way of earlier.ways) {
    if (way.every((part) => part.kind === 'value' && part.value === true)) return 'the earlier one always matches';
    for (const other of later.ways) {
      const reasons = way.map((part) => other.map((own) => follows(part, own)).find(Boolean));
      if (reasons.every(Boolean)) return reasons[0];
    }
  }
  return undefined;
}

/** The documents disagree on whether priority or position decides, so an order is settled only if both give it. */
function isSettled(earlier: Entry, later: Entry): boolean {
  if (earlier.priority !== undefined && earlier.priority < (later.priority ?? Infinity)) return true;
  // An earlier route that can be switched off is meant to have a stand-in.
  const [first, second] = [earlier, later].map(({ enabledWhen }) => enabledWhen?.raw);
  return first !== undefined && first !== second && later.priority === undefined;
}

/** For each handoff, the first earlier one to another agent that is sure to match with it. */
export function overlapsIn({ handoffs }: Agent): Map<Entry, RouteSetup['overlaps']> {
  const all = handoffs.map(tested);
  const found = new Map<Entry, RouteSetup['overlaps']>();
  for (const [at, later] of all.entries())
    for (const earlier of all.slice(0, at)) {
      const { to, file, line } = earlier.entry;
      if (found.has(later.entry) || to.text === later.entry.to.text || isSettled(earlier.entry, later.entry)) continue;
      const why = whyBoth(earlier, later);
      if (why) found.set(later.entry, { to: to.text, file, line, why });
    }
  return found;
}
