import { valueAt } from '../../../json/path.js';
import type { Json } from '../../../model/json.js';
import type { Message } from '../../../model/route.js';
import { parseExpression } from '../project/condition.js';
import { child, descendants, textOf, unquoted, type Node } from '../project/tree.js';
import type { Agent, Entry } from '../project/types.js';

export type Values = Map<string, Json>;

/** One agent's part in a conversation. */
export interface Thread {
  agent: Agent;
  values: Values;
  /** The messages that its model is given. */
  history: Message[];
  /** The messages since it took over. */
  own: Message[];
  /** How it was reached. Absent for the entry agent. */
  origin?: { caller: Thread; entry: Entry; message: Json };
  /** What it was told when it took over. */
  given: Values;
  hasSensitive?: boolean;
  isComplete?: boolean;
}

export function sectionOf({ sections }: Agent, key: string): Node | undefined {
  return sections.findLast((section) => section.key === key);
}

/** A dotted name is looked up whole, and then by each of its parents. */
export function lookUp(values: Values, name: string): Json | undefined {
  const parts = name.replace(/\[(\d+)\]/g, '.$1').split('.');
  for (let length = parts.length; length > 0; length--) {
    const root = values.get(parts.slice(0, length).join('.'));
    const value = length === parts.length ? root : valueAt(root, parts.slice(length));
    if (value !== undefined) return value;
  }
  return undefined;
}

/** A property of a gathered field, such as its `default`. */
export function propertyOf(agent: Agent, name: string, property: string): Node | undefined {
  const fields = ['GATHER', 'FLOW'].flatMap((key) => descendants(sectionOf(agent, key)));
  return fields.flatMap((node) => (node.key === name && child(node, property)) || [])[0];
}

function literal(raw: string): Json {
  const expression = parseExpression(raw);
  if (expression.kind === 'value') return expression.value;
  try {
    return JSON.parse(raw) as Json;
  } catch {
    return unquoted(raw);
  }
}

/** What an agent holds before anything is said: each `INITIAL` and `default`. */
export function startingValues(agent: Agent): Values {
  const raws = [
    ...agent.sources.map(({ name, initial }) => ({ name, raw: initial })),
    ...agent.gathers.map(({ name }) => ({ name, raw: propertyOf(agent, name, 'default')?.raw })),
  ];
  return new Map(raws.flatMap(({ name, raw }) => (raw ? [[name, literal(raw)]] : [])));
}

export function runsOnModel(agent: Agent): boolean {
  const flow = sectionOf(agent, 'FLOW');
  return !flow || descendants(flow).some((step) => textOf(child(step, 'reasoning')) === 'true');
}

/** The threads that led to this one, the nearest first. */
export function callersOf({ origin }: Thread): Thread[] {
  return origin ? [origin.caller, ...callersOf(origin.caller)] : [];
}
