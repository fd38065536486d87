import { unique } from '../../json/lists.js';
import type { Host } from '../../model/framework.js';
import type { Ungiven } from '../../model/run.js';
import { unread, type State } from '../shared/suppose.js';
import type { Agent, Content, Event, Invocation } from './sdk.js';

export const textOf = (value: unknown): string | undefined => {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
};

export const isTemporary = (key: string): boolean => key.startsWith('temp:');

const SHARE = 'Put the agent in subAgents, where it shares the session, in place of the AgentTool';

/** The ways in which a key's latest value does not reach a session. */
const LOSSES = {
  copied: (key: string) => ({
    cause: `the transfer reads an AgentTool's session, which was copied at its first call, before ${key} was saved`,
    fix: SHARE,
  }),
  confined: () => ({
    cause: 'the transfer reads it across an AgentTool, which passes no temp: key in or out',
    fix: SHARE,
  }),
  expired: () => ({
    cause: 'the transfer reads it in a later turn, and a temp: key lasts for one',
    fix: 'Save it under a key that is not temporary',
  }),
} satisfies Record<string, (key: string) => Omit<Ungiven, 'fact'>>;

/** One call of an `AgentTool`. */
export interface Delegation {
  caller: Session;
  agent: Agent;
  /** What ADK's own runner started that agent with. */
  invocation: Invocation;
}

/**
 * One of ADK's sessions: the customer's, or that of an `AgentTool` during one call.
 * A run records a single state, with each key's latest value. A session is that record, less what did not reach it.
 */
export class Session {
  /** The agent whose turn it is. */
  agent: Agent | undefined;
  readonly events: Event[];
  /** The message that started this turn. */
  message: Content | undefined;
  /** The keys that were written here, or by an agent that was called from here. */
  readonly written = new Set<string>();
  /** What it holds in place of the record's value. */
  private readonly apart = new Map<string, { value: unknown; cause: keyof typeof LOSSES }>();
  private readonly record: State;

  constructor(
    private readonly host: Host,
    readonly delegation?: Delegation,
  ) {
    this.record = host.context.state;
    const { session, userContent } = delegation?.invocation ?? {};
    this.events = [...(session?.events ?? [])];
    this.message = userContent;
    if (!session) return;
    for (const [key, latest] of Object.entries(unread(this.record))) {
      const value = session.state[key];
      if (textOf(value) !== textOf(latest))
        this.apart.set(key, { value, cause: isTemporary(key) ? 'confined' : 'copied' });
    }
    for (const [key, value] of Object.entries(session.state))
      if (!Object.hasOwn(this.record, key)) this.apart.set(key, { value, cause: 'copied' });
  }

  /** This session, and then each that is waiting for it. */
  chain(): Session[] {
    return [this, ...(this.delegation?.caller.chain() ?? [])];
  }

  keys(): string[] {
    const isHeld = (key: string): boolean => !this.apart.has(key) || this.apart.get(key)!.value !== undefined;
    return unique([...Object.keys(this.record), ...this.apart.keys()]).filter(isHeld);
  }

  /** A key's value, without counting as a read. */
  peek(key: string): unknown {
    return (this.apart.get(key) ?? Object.getOwnPropertyDescriptor(this.record, key))?.value;
  }

  /** Every key's value, without counting as reads. */
  copy(keys = this.keys()): State {
    return Object.fromEntries(keys.map((key) => [key, this.peek(key)]));
  }

  read(key: string): unknown {
    const [latest, own] = [this.record[key], this.apart.get(key)];
    if (!own) return latest;
    const ungiven = this.host.isHandingOff() ? (this.host.step().ungiven ??= []) : [];
    if (!ungiven.some(({ fact }) => fact === key)) ungiven.push({ fact: key, ...LOSSES[own.cause](key) });
    return own.value;
  }

  /** An `AgentTool` passes each write on to its caller, unless the key is temporary. */
  write(key: string, value: unknown): void {
    for (const session of this.chain()) {
      if (session === this || !isTemporary(key)) session.accept(key);
      else session.apart.set(key, { value: session.peek(key), cause: 'confined' });
    }
    this.record[key] = value;
  }

  /** Takes the record's value of a key from now on. */
  accept(key: string): void {
    this.apart.delete(key);
    this.written.add(key);
  }

  /** Puts back a value that was changed in place. */
  restore(key: string, value: unknown): void {
    const own = this.apart.get(key);
    if (own) own.value = value;
    else this.record[key] = value;
  }

  expire(key: string): void {
    this.apart.set(key, { value: undefined, cause: 'expired' });
  }
}
