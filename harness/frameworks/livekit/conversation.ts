import type { Host } from '../../model/framework.js';
import { Talk } from '../shared/talk.js';
import type { Call } from './call.js';

/** Puts the journey's turns in the call, where the package is not what a receiver is given. */
export class Conversation extends Talk {
  constructor(
    private readonly call: Call,
    host: Host,
  ) {
    super(host);
  }

  protected heard(text: string): void {
    this.call.hear(text);
  }

  protected said(text: string): void {
    this.call.addMessage('assistant', text);
  }
}
