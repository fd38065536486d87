import type { Host, Namespace } from '../../model/framework.js';
import type { State } from '../shared/suppose.js';
import { CORE, REALTIME, type Agent } from './sdk.js';

/** The main entry also exports the realtime one, under that name. */
export function isRealtime(agent: Agent, host: Host): boolean {
  const { RealtimeAgent } = host.sdk(REALTIME) ?? (host.sdk(CORE)?.realtime as Namespace | undefined) ?? {};
  return typeof RealtimeAgent === 'function' && agent instanceof RealtimeAgent;
}

/** The `history` that a realtime session puts in the context, as a voice call fills it. */
export class RealtimeHistory {
  private readonly items: State[] = [];

  constructor(private readonly state: State) {
    this.publish();
  }

  message(role: 'user' | 'assistant', transcript: string): void {
    const content = [{ type: role === 'user' ? 'input_audio' : 'output_audio', audio: null, transcript }];
    this.add({ type: 'message', role, status: 'completed', content });
  }

  /** A call is in the history while its tool runs. */
  calling(name: string, input: string): void {
    this.add({ type: 'function_call', status: 'in_progress', arguments: input, name, output: null });
  }

  returned(output: string): void {
    const call = this.items.findLast(({ status }) => status === 'in_progress');
    Object.assign(call ?? {}, { status: 'completed', output });
    this.publish();
  }

  private add(item: State): void {
    this.items.push({ itemId: `item_${this.items.length + 1}`, ...item });
    this.publish();
  }

  /** A tool gets a copy, as it does from the SDK. It is no fact, so it stays out of the recorded session. */
  private publish(): void {
    const value = JSON.parse(JSON.stringify(this.items)) as unknown;
    Object.defineProperty(this.state, 'history', { value, writable: true, configurable: true });
  }
}
