import { leavesOf, unwrap } from '../../json/values.js';
import type { Step } from '../../model/contract.js';
import type { Host } from '../../model/framework.js';
import type { Json, JsonObject } from '../../model/json.js';
import { isSmallTalk } from '../../text/small-talk.js';

/** Stands for whatever a model would have replied. It holds no fact. */
export const REPLY = 'I see.';

/** The spoken side of a journey, which each SDK keeps in a form of its own. */
export abstract class Talk {
  private isTurnOpen = false;
  /** The journey has given the customer's own words for this turn. */
  private isScripted = false;
  private readonly results: Json[] = [];

  constructor(protected readonly host: Host) {}

  /** Adds a customer's message, which starts a turn. */
  protected abstract heard(text: string): void;
  protected abstract said(text: string): void;

  take(step: Step): void {
    if (!('customer' in step)) return;
    this.hear(step.customer);
    // A probe's messages must not take away what the customer would otherwise have said.
    this.isScripted ||= !isSmallTalk(step.customer);
  }

  /** Before a call. Its arguments come from the customer, unless a tool returned them. */
  voice(args: JsonObject): void {
    const isReturned = (value: Json): boolean => !!this.host.step().args && this.results.includes(value);
    const told = this.isScripted ? [] : leavesOf(args).filter(({ value }) => !isReturned(value));
    const nameIn = (path: string[]): string | undefined => path.findLast((key) => !/^\d+$/.test(key));
    if (told.length > 0) this.hear(told.map(({ path, value }) => `${nameIn(path)}: ${value}`).join(', '));
    else if (!this.isTurnOpen) this.hear('Hello');
  }

  /** After a call. */
  close(): void {
    for (const text of this.host.spoken()) this.said(text);
  }

  protected returned(text: string): void {
    this.results.push(...leavesOf(unwrap(text)).map(({ value }) => value));
  }

  protected skip(what: string[]): void {
    const step = this.host.step();
    if (what.length > 0) step.skipped = [...new Set([...(step.skipped ?? []), ...what])];
  }

  private hear(text: string): void {
    if (this.isTurnOpen) this.said(REPLY);
    this.isTurnOpen = true;
    this.heard(text);
  }
}
