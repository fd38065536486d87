import { mentionsTransfer, onlyAcknowledges } from '../../guess/speech.js';
import type { LogEvent } from '../../model/log.js';
import type { Transfer } from './promises-transfers.js';

/** What the agent said in one turn. */
export interface Utterance {
  turn: number;
  messages: string[];
  isOwnTurn: boolean;
}

interface Turn {
  start: number;
  customer: string;
  said: { at: number; text: string }[];
}

function turnsOf(events: LogEvent[]): Turn[] {
  const turns: Turn[] = [{ start: 0, customer: '', said: [] }];
  events.forEach((event, at) => {
    if (event.kind === 'customer') turns.push({ start: at, customer: event.text, said: [] });
    else if (event.kind === 'agent') turns.at(-1)!.said.push({ at, text: event.text });
  });
  return turns;
}

const speaksOfTransfer = ({ text }: { text: string }): boolean => mentionsTransfer(text);

/** What the agent said about one transfer: the offer that the customer accepted, its own turn, and replies about it. */
export function speechAbout(transfer: Transfer, transfers: Transfer[], events: LogEvent[]): Utterance[] {
  const turns = turnsOf(events);
  const turnOf = ({ at }: { at: number }): number => turns.findLastIndex(({ start }) => start <= at);
  const own = turnOf(transfer);
  const before = transfers.findLast(({ at, isWaiting }) => at < transfer.at && !isWaiting);
  const gate = transfers.findLast(({ at, isWaiting }) => isWaiting && at < transfer.at && at > (before?.at ?? -1));
  const next = transfers.find(({ at }) => at > transfer.at);
  const utterances: Utterance[] = [];
  const add = (turn: number, from = 0): void => {
    // What follows an earlier transfer in its turn is about that one, unless it was refused.
    const isShared = before?.isMade && turnOf(before) === turn;
    const start = Math.max(from, isShared ? transfer.at : (before?.at ?? 0));
    const said = turns[turn]!.said.filter(({ at }) => at >= start && at < (next?.at ?? Infinity));
    if (said.length > 0) utterances.push({ turn, isOwnTurn: turn === own, messages: said.map(({ text }) => text) });
  };

  const offer = turns[own - 1]?.said.find(speaksOfTransfer);
  if (gate && turnOf(gate) < own) add(turnOf(gate), turns[turnOf(gate)]!.said.find(speaksOfTransfer)?.at ?? gate.at);
  if (offer && (!gate || turnOf(gate) < own - 1)) add(own - 1, offer.at);
  add(own);

  // Once the customer gives the desk something new, "they have everything" may have come true.
  for (let turn = own + 1; turn < (next ? turnOf(next) : turns.length); turn++) {
    const { customer } = turns[turn]!;
    if (!/[?？]/.test(customer) && !onlyAcknowledges(customer)) break;
    add(turn);
  }
  return utterances;
}
