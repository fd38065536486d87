import { isCredential } from '../../guess/credential.js';
import { leavesOf, unwrap, type Leaf } from '../../json/values.js';
import type { Step } from '../../model/contract.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { isSmallTalk } from '../../text/small-talk.js';

/** Stands for whatever a model would have replied. It holds no fact. */
export const REPLY = 'I see.';

/** Opens a conversation whose first call has nothing that the customer must have said. */
export const GREETING = 'Hello';

const nameIn = (path: string[]): string => path.findLast((key) => !/^\d+$/.test(key)) ?? '';

/** The spoken side of a journey, which each SDK keeps in a form of its own. */
export abstract class Talk {
  protected greeting = GREETING;
  private isTurnOpen = false;
  /** The journey has given the customer's own words for this turn. */
  private isScripted = false;
  private readonly results: string[] = [];

  constructor(protected readonly host: Host) {}

  /** Adds a customer's message, which starts a turn. */
  protected abstract heard(text: string): void;
  protected abstract said(text: string): void;

  take(step: Step): void {
    if (!('customer' in step)) return;
    this.hear(step.customer);
    // A probe's messages must not take away what the customer would otherwise have said.
    this.isScripted ||= step.customer !== '' && !isSmallTalk(step.customer);
  }

  /** Before a call. Its arguments come from the customer, unless a tool returned them. */
  voice(args: JsonObject): void {
    const told = this.isScripted ? [] : this.toldIn(args);
    if (told.length > 0) this.hear(told.map(({ path, value }) => `${nameIn(path)}: ${value}`).join(', '));
    else if (!this.isTurnOpen) this.hear(this.greeting);
  }

  /** In place of `voice`, where a conversation may be empty. The customer says the bare values, and gets no reply. */
  voiceValues(args: JsonObject): void {
    const values = this.isScripted ? [] : leavesOf(args).map(({ value }) => value);
    if (values.length > 0) this.heard(values.join(', '));
  }

  /** After a call. */
  close(): void {
    for (const text of this.host.spoken()) this.said(text);
  }

  protected returned(text: string): void {
    this.results.push(text);
  }

  protected skip(what: string[]): void {
    const step = this.host.step();
    if (what.length > 0) step.skipped = [...new Set([...(step.skipped ?? []), ...what])];
  }

  private toldIn(args: JsonObject): Leaf[] {
    const { host } = this;
    const returned = host.step().args ? this.results.flatMap((text) => leavesOf(unwrap(text))) : [];
    const told = leavesOf(args).filter(({ value }) => !returned.some((leaf) => leaf.value === value));
    if (host.wantsReceiver) return told;
    // A handoff's arguments are the model's own summary. And code that redacts what customers really say should not be
    // blamed for a credential in wording that nobody wrote.
    return host.isHandingOff() ? [] : told.filter(({ path }) => !path.some(isCredential) && !host.isSecret(path));
  }

  private hear(text: string): void {
    if (this.isTurnOpen) this.said(REPLY);
    this.isTurnOpen = true;
    this.heard(text);
  }
}
