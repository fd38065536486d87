import type { Host } from '../../model/framework.js';
import type { State } from '../shared/suppose.js';
import type { Context } from './sdk.js';
import { isTemporary, textOf, type Session } from './session.js';

/** The object itself is put back as it was, since an `AgentTool`'s saved session may hold it too. */
function undone(changed: unknown, before: unknown): unknown {
  if (Array.isArray(changed) && Array.isArray(before)) changed.splice(0, changed.length, ...before);
  else if (Object(changed).constructor === Object && Object(before).constructor === Object) {
    for (const key of Object.keys(changed as State)) delete (changed as State)[key];
    Object.assign(changed as State, before);
  }
  return before;
}

/** The session as one call sees it. ADK saves the call's `stateDelta`, and nothing else that it changes. */
export class CallState {
  /** For `session.state`. */
  readonly values: State;
  /** For `actions.stateDelta`. */
  readonly delta: State;
  private readonly assigned: State = {};
  private readonly saved: State = {};
  /** What each key of the delta held before. */
  private readonly replaced = new Map<string, unknown>();
  /** The objects that were handed out, as they were then. */
  private readonly lent = new Map<string, string | undefined>();

  constructor(
    private readonly host: Host,
    private readonly session: Session,
  ) {
    const read = (key: string): unknown => {
      const value = session.read(key);
      if (typeof value === 'object' && !this.lent.has(key)) this.lent.set(key, textOf(value));
      return value;
    };
    this.values = new Proxy(this.assigned, {
      get: (own, key) => (typeof key === 'symbol' || key in own ? own[key as string] : read(key)),
      has: (own, key) => key in own || (typeof key === 'string' && read(key) !== undefined),
      ownKeys: (own) => [...new Set([...session.keys(), ...Object.keys(own)])],
      getOwnPropertyDescriptor: (own, key) =>
        Reflect.getOwnPropertyDescriptor(own, key) ??
        (typeof key === 'string' && session.keys().includes(key)
          ? { value: session.peek(key), writable: true, enumerable: true, configurable: true }
          : undefined),
      set: (own, key, value) => Reflect.set(own, key, value),
    });
    // Written through, so that a replay's edit is made before the tool can read the key back.
    this.delta = new Proxy(this.saved, {
      get: (own, key) => (Object.hasOwn(own, key) ? session.read(key as string) : own[key as string]),
      set: (own, key: string, value) => {
        if (!this.replaced.has(key)) this.replaced.set(key, session.peek(key));
        session.write(key, value);
        return Reflect.set(own, key, value);
      },
    });
  }

  /** Runs `action`, then keeps what ADK would save and reports the rest. */
  async keep<T>(context: Context, action: () => Promise<T>): Promise<T> {
    const { session } = this;
    const members = new Set(Object.keys(context.state));
    const result = await action();
    if (context.actions.stateDelta !== this.delta) Object.assign(this.delta, context.actions.stateDelta);
    const isUnsaved = (key: string): boolean => !Object.hasOwn(this.saved, key);
    const lost = [...Object.keys(context.state).filter((key) => !members.has(key)), ...Object.keys(this.assigned)];
    // ADK takes temporary keys out of the delta, so only `state.set`, which also writes the session, keeps one.
    for (const key of Object.keys(this.saved).filter((name) => isTemporary(name) && !(name in this.assigned))) {
      session.restore(key, this.replaced.get(key));
      this.host.discard(key);
    }
    for (const [key, text] of this.lent) {
      if (text === undefined || !isUnsaved(key) || text === textOf(session.peek(key))) continue;
      session.restore(key, undone(session.peek(key), JSON.parse(text)));
      lost.push(key);
    }
    for (const key of lost.filter(isUnsaved)) this.host.discard(key);
    return result;
  }
}
