import { LIMITS } from '../../model/limits.js';
import { pastLimit } from '../../text/messages.js';
import { Fault, raise } from './fault.js';

const lengths = new WeakMap<string[], number>();

/** Adds a message to those of a step. It throws at a tool that floods the customer, which also ends the tool's loop. */
export function say(spoken: string[], text: string): void {
  const length = (lengths.get(spoken) ?? 0) + text.length;
  const limit = spoken.length >= LIMITS.messages ? 'messages' : length > LIMITS.characters ? 'characters' : undefined;
  if (limit) throw raise(new Fault('too-large', `says too much: what it sends in one step ${pastLimit(limit)}.`));
  lengths.set(spoken, length);
  spoken.push(text);
}
