import type { Host } from '../../model/framework.js';
import { Talk } from '../shared/talk.js';
import type { Message, Sdk } from './sdk.js';

/** Turns the journey's words into messages. */
export class Conversation extends Talk {
  private count = 0;
  private readonly unsent: Message[] = [];

  constructor(
    host: Host,
    private readonly sdk: Sdk,
  ) {
    super(host);
  }

  /** The messages since the last call. */
  takeMessages(): Message[] {
    return this.unsent.splice(0);
  }

  protected heard(content: string): void {
    this.unsent.push(new this.sdk.HumanMessage({ id: `said_${++this.count}`, content }));
  }

  protected said(content: string): void {
    this.unsent.push(new this.sdk.AIMessage({ id: `said_${++this.count}`, content }));
  }
}
