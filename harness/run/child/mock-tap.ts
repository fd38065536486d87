import type { OnCall } from './tap.js';

type Callable = (...args: unknown[]) => unknown;

/** As deep as `client.conversations.messages.create`. */
const DEEPEST = 3;
/** An object with more members is data. */
const MOST_MEMBERS = 50;
const PLUMBING = ['constructor', 'then', 'catch', 'finally', 'toJSON', 'toString'];

/** Watches all that a mock exports, and the clients that it builds or returns. Only the project's own functions are wrapped. */
export class MockTap {
  private readonly watched = new WeakSet<object>();
  private readonly isOwnSource = new Map<string, boolean>();
  /** A mock's calls of its own functions are not the agent's. */
  private isInside = false;

  /** `code` is the agent's bundle. */
  constructor(
    private readonly code: string,
    private readonly onCall: OnCall,
  ) {}

  /** Gives what is to stand in a value's place. An object's methods are replaced on the object. */
  wrap(value: unknown, target: string, depth = 0): unknown {
    if (typeof value === 'function') return this.isOwn(value) ? this.tapped(value as Callable, target) : value;
    if (typeof value !== 'object' || value === null || Array.isArray(value) || this.watched.has(value)) return value;
    this.watched.add(value);
    const own = Object.getOwnPropertyNames(value);
    if (depth > DEEPEST || own.length > MOST_MEMBERS) return value;
    const seen = new Set(PLUMBING);
    for (let owner = value; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
      for (const name of Object.getOwnPropertyNames(owner).filter((key) => !seen.has(key) && seen.add(key))) {
        const member = Object.getOwnPropertyDescriptor(owner, name)!;
        const wrapped = this.wrap(member.value, `${target}.${name}`, depth + 1);
        if (!Object.is(wrapped, member.value)) Reflect.defineProperty(value, name, { ...member, value: wrapped });
      }
    }
    return value;
  }

  private isOwn(value: object): boolean {
    const source = Function.prototype.toString.call(value);
    if (!this.isOwnSource.has(source)) this.isOwnSource.set(source, this.code.includes(source));
    return this.isOwnSource.get(source)!;
  }

  private tapped(real: Callable, target: string): Callable {
    const watch = (result: unknown): unknown => (typeof result === 'function' ? result : this.wrap(result, target));
    return new Proxy(real, {
      construct: (_, args, made) => watch(Reflect.construct(real, args, made)) as object,
      apply: (_, self, args: unknown[]) => {
        if (this.isInside) return Reflect.apply(real, self, args);
        const result = this.onCall(target, args, () => {
          this.isInside = true;
          try {
            return Reflect.apply(real, self, args);
          } finally {
            this.isInside = false;
          }
        });
        return result?.constructor === Promise ? (result as Promise<unknown>).then(watch) : watch(result);
      },
    });
  }
}
