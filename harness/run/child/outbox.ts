import type { Writable } from 'node:stream';

const HOLD_NS = 8_000_000n;
// Taken before the clock is fixed.
const now = process.hrtime.bigint;

/** Sends answers a few at a time while more orders wait. Waking the parent for each costs as much as a short run. */
export class Outbox {
  answered = 0;
  private held = '';
  private sentAt = now();

  constructor(private readonly pipe: Writable) {}

  /** `ordered` is how many orders have come in all. */
  add(answer: string, ordered: number): void {
    this.held += `${answer}\n`;
    if (++this.answered < ordered && now() - this.sentAt < HOLD_NS) return;
    this.pipe.write(this.held);
    this.held = '';
    this.sentAt = now();
  }
}
