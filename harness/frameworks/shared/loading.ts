import type { Namespace } from '../../model/framework.js';

export type Class<T = object> = new (...args: never[]) => T;

/** An entry function gets this many pauses of virtual time to reach its agent, if nothing awaited it. */
const PAUSES_MS = [0, 100, 1000, 5000];

/** What an agent builds and starts while it loads, which it may never export. */
export class Loading<Agent, Call> {
  isUnderWay = false;
  built: Agent[] = [];
  calls: Call[] = [];

  begin(): void {
    Object.assign(this, { isUnderWay: true, built: [], calls: [] });
  }

  /** Ends the loading, once a `main()` that nothing awaits has had its chance. */
  async end(exportsTools: boolean): Promise<void> {
    for (const ms of PAUSES_MS) {
      if (ms > 0 && (exportsTools || this.built.length + this.calls.length > 0)) break;
      await new Promise((resolve) => setTimeout(resolve, ms));
    }
    this.isUnderWay = false;
  }

  /** The same class to `instanceof` and `extends`, whose instances are noted. */
  noting(original: unknown): Class {
    return new Proxy(original as Class, {
      construct: (target, args, newTarget) => {
        const instance = Reflect.construct(target, args, newTarget) as object;
        if (this.isUnderWay) this.built.push(instance as Agent);
        return instance;
      },
    });
  }

  /** While the agent loads, `instead` answers for a function or method. Later it runs, if `check` lets it. */
  diverting<This, Args extends unknown[]>(
    original: unknown,
    instead: (this: This, ...args: Args) => unknown,
    check?: (self: This, ...args: Args) => void,
  ): unknown {
    return new Proxy(original as (...args: Args) => unknown, {
      apply: (target, self: This, args: Args) => {
        if (this.isUnderWay) return instead.apply(self, args);
        check?.(self, ...args);
        return target.apply(self, args);
      },
    });
  }
}

/** A copy of a package's exports with some swapped. Those that this version lacks stay absent. */
export function swapped(sdk: Namespace, swaps: Record<string, (original: unknown) => unknown>): Namespace {
  const present = Object.entries(swaps).filter(([name]) => typeof sdk[name] === 'function');
  return Object.create(Object.getPrototypeOf(sdk), {
    ...Object.getOwnPropertyDescriptors(sdk),
    ...Object.fromEntries(present.map(([name, swap]) => [name, { value: swap(sdk[name]), enumerable: true }])),
  }) as Namespace;
}

const patched = new WeakSet<object>();

/** Swaps methods of a class in place, once however often its package is imported. */
export function swapMethods(owner: unknown, names: string[], swap: (original: unknown, name: string) => unknown): void {
  const prototype = (owner as { prototype?: Namespace } | undefined)?.prototype;
  if (!prototype || patched.has(prototype)) return;
  patched.add(prototype);
  for (const name of names) if (typeof prototype[name] === 'function') prototype[name] = swap(prototype[name], name);
}
