import type { History } from '../../../model/contract.js';
import type { Json } from '../../../model/json.js';
import type { Message } from '../../../model/route.js';
import { child, textOf } from '../project/tree.js';
import type { Agent, Entry } from '../project/types.js';
import { MESSAGE_NAMES } from '../scan/grades.js';
import { filled, shown, type Lookup } from './evaluate.js';
import { runsOnModel, type Thread, type Values } from './thread.js';

/** The copied values that also enter the target's prompt. */
const PROMPTED = ['conversationSummary', 'user', 'gender', 'location'];
const AUTO_FALLBACK = 5;

const SUMMARY = '_handoff_summary';

const hasValue = ([, value]: [string, Json]): boolean => value !== null && value !== '';

/** What goes into the target's working data unasked. A gathered field never does. */
export function copiedFrom({ agent, values }: Thread): Values {
  const isGathered = (name: string): boolean => agent.gathers.some((field) => field.name === name);
  return new Map([...values].filter((pair) => hasValue(pair) && !pair[0].startsWith('_') && !isGathered(pair[0])));
}

/** The passed names that have a value. The others are dropped. */
export function passedBy({ passes }: Entry, lookup: Lookup): Values {
  const pairs = passes.map(({ text, source }): [string, Json] => [
    text,
    lookup(source) ?? (MESSAGE_NAMES.has(source) ? lookup('input') : null),
  ]);
  return new Map(pairs.filter(hasValue));
}

/** What the target's model is told. A later entry wins. */
export function givenBy(entry: Entry, caller: Thread, lookup: Lookup, assigned: Values): Values {
  const grants = child(child(entry.node, 'context') ?? entry.node, 'memory_grants')?.children ?? [];
  const paths = grants.map((grant) => textOf(child(grant, 'path') ?? grant)!);
  const prompted = entry.kind === 'handoff' ? [...copiedFrom(caller)].filter(([name]) => PROMPTED.includes(name)) : [];
  const pairs: [string, Json][] = [
    ...prompted,
    ...passedBy(entry, lookup),
    ...assigned,
    [SUMMARY, filled(entry.summary?.text ?? '', lookup).trim()],
    ...paths.map((path): [string, Json] => [path, lookup(path)]),
  ];
  return new Map([['handoff_from', caller.agent.name], ...pairs.filter(hasValue)]);
}

export function instructionsOf(given: Values): string {
  return [...given].map(([name, value]) => `${name === SUMMARY ? 'summary' : name}: ${shown(value)}`).join('\n');
}

/** What `auto` comes to. */
export function autoHistory(target: Agent, given: Values, isShortCircuit: boolean): History {
  return given.has(SUMMARY) && runsOnModel(target) && !isShortCircuit ? 'summary' : { last: AUTO_FALLBACK };
}

export function messagesUnder(history: History, messages: Message[]): Message[] {
  if (typeof history === 'object') return messages.slice(-history.last);
  return history === 'all' ? [...messages] : [];
}

/** A history in ABL's own words. */
export function strategyName(history: History): string {
  return typeof history === 'object'
    ? `last_${history.last}`
    : { none: 'none', summary: 'summary_only', all: 'full' }[history];
}

/** The fields that the target will still ask for. History alone fills none. */
export function stillAsked({ gathers }: Agent, given: Values): string[] {
  const asked = gathers.filter(
    ({ name, isAsked, satisfiedBy }) =>
      isAsked &&
      (!given.has(name) || (satisfiedBy.length > 0 && satisfiedBy.every((by) => by === 'authoritative_tool'))),
  );
  return [...new Set(asked.map(({ name }) => name))];
}
