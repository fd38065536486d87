import type { Place } from '../../../model/scan.js';
import { child, type Node } from '../project/tree.js';
import type { Agent, Entry } from '../project/types.js';
import { holds, isOn, type Lookup, type Truth } from './evaluate.js';
import { sectionOf } from './thread.js';

/** What the conditions choose: a trigger, a route or nothing. A `doubt` about that one is for the journey to settle. */
export type Choice = { trigger?: Node; entry?: Entry; doubt?: string };

const at = ({ file, line }: Place): string => `${file}:${line}`;

export function triggersOf(agent: Agent): Node[] {
  return child(sectionOf(agent, 'ESCALATE'), 'triggers')?.children ?? [];
}

/** Whether a route is on and its `WHEN` holds. */
export function fires({ when, enabledWhen }: Entry, lookup: Lookup): Truth {
  const truths = [isOn(enabledWhen, lookup), holds(when, lookup)];
  return truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;
}

/** The routes that are off although their `WHEN` holds, or may. */
export function switchedOff(entries: Entry[], lookup: Lookup): Entry[] {
  return entries.filter(
    ({ when, enabledWhen }) => isOn(enabledWhen, lookup) === false && holds(when, lookup) !== false,
  );
}

/** The first that surely holds, or else the first that may. */
export function likeliest<T>(items: T[], truthOf: (item: T) => Truth): T | undefined {
  return items.find((item) => truthOf(item)) ?? items.find((item) => truthOf(item) === undefined);
}

function among(entries: Entry[], lookup: Lookup): Choice | undefined {
  const open = entries.filter((entry) => fires(entry, lookup) !== false);
  const [byPosition] = open;
  if (!byPosition) return undefined;
  const rank = ({ priority = Number.MAX_SAFE_INTEGER }: Entry): number => priority;
  const byPriority = open.toSorted((a, b) => rank(a) - rank(b))[0]!;
  const named = (entry: Entry): string => `${entry.to.text} (${at(entry)})`;
  const unsure = [byPosition, byPriority].find((entry) => !fires(entry, lookup));
  if (unsure)
    return {
      entry: unsure,
      doubt: `the route to ${named(unsure)} may come first, and only a model or the platform can judge its condition`,
    };
  if (byPosition === byPriority) return { entry: byPosition };
  return {
    doubt: `${named(byPosition)} is first by position and ${named(byPriority)} by PRIORITY, and the vendor's documents disagree on which counts`,
  };
}

/** Each turn the order is ESCALATE, HANDOFF, DELEGATE. */
export function choose(agent: Agent, lookup: Lookup): Choice {
  const truthOf = (trigger: Node): Truth => holds(child(trigger, 'when'), lookup);
  const trigger = likeliest(triggersOf(agent), truthOf);
  if (!trigger) return among(agent.handoffs, lookup) ?? among(agent.delegates, lookup) ?? {};
  if (truthOf(trigger)) return { trigger };
  return {
    trigger,
    doubt: `the ESCALATE trigger at ${at(trigger)} comes first, and only a model or the platform can judge it`,
  };
}
