import { saysReference } from '../../match/said.js';
import type { LogEvent } from '../../model/log.js';

/** A reference, and the first result that issued it. */
export interface Issue {
  reference: string;
  tool: string;
  /** The result's place among the events. */
  at: number;
  turn: number;
}

export interface Delivery {
  /** The turn in which the customer was first told. Absent if they never were. */
  turn?: number;
  /** Who told them in the reference's own turn. If code did, it does not matter that the model did too. */
  author?: 'tool' | 'model';
  inferred?: boolean;
  /** How many messages gave it. Counting may stop at two. */
  times: number;
}

type Message = Extract<LogEvent, { kind: 'agent' }>;

function holds(event: LogEvent, reference: string, isIssue: boolean): boolean {
  if (event.kind !== 'result') return event.kind === 'customer' && saysReference(event.text, reference);
  return JSON.stringify([event.args, isIssue || event.result]).includes(reference);
}

/** The messages that the tool sent while it ran. Some logs have them before its result. */
function sentAhead(events: LogEvent[], { reference, at }: Issue): Message[] {
  const sent: Message[] = [];
  let isAdjacent = true;
  let wasKnown: boolean | undefined;
  for (let index = at - 1; index >= 0 && events[index]!.kind !== 'customer'; index--) {
    const event = events[index]!;
    if (event.kind !== 'agent' || event.author === 'model') isAdjacent = false;
    else if (saysReference(event.text, reference)) {
      // A model can only quote what it has seen. If nothing had shown the reference, code said it.
      wasKnown ??= events.slice(0, at + 1).some((earlier, place) => holds(earlier, reference, place === at));
      if (wasKnown && !(isAdjacent && event.author === 'tool')) continue;
      sent.push(event.author ? event : { ...event, author: 'tool', inferred: true });
    }
  }
  return sent;
}

/** When a reference reached the customer, and from whom. A mention from before it was issued is no receipt. */
export function deliveryOf(events: LogEvent[], issue: Issue): Delivery {
  const inTurn = sentAhead(events, issue);
  let times = inTurn.length;
  let first = times > 0 ? issue.turn : undefined;
  for (let at = issue.at + 1, { turn } = issue; at < events.length && (times < 2 || turn === issue.turn); at++) {
    const event = events[at]!;
    if (event.kind === 'customer') turn++;
    if (event.kind !== 'agent' || !saysReference(event.text, issue.reference)) continue;
    times++;
    first ??= turn;
    if (turn === issue.turn) inTurn.push(event);
  }
  if (inTurn.length === 0) return { turn: first, times };
  const fromCode = inTurn.filter(({ author }) => author === 'tool');
  return fromCode.length > 0
    ? { turn: first, times, author: 'tool', inferred: fromCode.every(({ inferred }) => inferred) }
    : { turn: first, times, author: 'model', inferred: inTurn.some(({ author }) => !author) };
}
