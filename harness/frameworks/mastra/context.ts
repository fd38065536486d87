import type { Host } from '../../model/framework.js';
import { seed } from '../ai-sdk/seed.js';
import type { State } from '../ai-sdk/suppose.js';
import type { RequestContext } from './sdk.js';

/** Mastra's own entries, such as the thread's id, are no facts. */
const RESERVED = /^(mastra__|__mastra|MastraMemory$)/;

/** The map inside a request context, kept in the session. */
class Registry extends Map<string, unknown> {
  constructor(private readonly state: State) {
    super();
  }

  override get(key: string): unknown {
    return RESERVED.test(key) ? super.get(key) : this.state[key];
  }

  override has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  override set(key: string, value: unknown): this {
    if (RESERVED.test(key)) super.set(key, value);
    else this.state[key] = value;
    return this;
  }

  override delete(key: string): boolean {
    return super.delete(key) || (Object.hasOwn(this.state, key) && delete this.state[key]);
  }

  override clear(): void {
    for (const key of this.keys()) this.delete(key);
  }

  override get size(): number {
    return [...this.keys()].length;
  }

  override keys(): MapIterator<string> {
    return [...Object.getOwnPropertyNames(this.state), ...super.keys()].values();
  }

  override values(): MapIterator<unknown> {
    return new Map(this.entries()).values();
  }

  override entries(): MapIterator<[string, unknown]> {
    return [...this.keys()].map((key): [string, unknown] => [key, this.get(key)]).values();
  }

  override forEach(visit: (value: unknown, key: string, map: Map<string, unknown>) => void): void {
    new Map(this.entries()).forEach(visit);
  }

  override [Symbol.iterator](): MapIterator<[string, unknown]> {
    return this.entries();
  }
}

export interface Version {
  RequestContext: new () => RequestContext;
  /** Before version 1, a tool took its arguments and its context as one object. */
  isEarly: boolean;
}

let version: Version | undefined;

export async function versionOf(host: Host): Promise<Version> {
  const current = (): Promise<Version> =>
    host.load('@mastra/core/request-context').then((sdk) => {
      if (!sdk.RequestContext) throw new Error('@mastra/core has no RequestContext');
      return { RequestContext: sdk.RequestContext as never, isEarly: false };
    });
  const early = async (): Promise<Version> => ({
    RequestContext: (await host.load('@mastra/core/runtime-context')).RuntimeContext as never,
    isEarly: true,
  });
  version ??= await current().catch((error: unknown) => early().catch((): Promise<Version> => Promise.reject(error)));
  return version;
}

/** Moves what a request context holds into the session, and keeps it there from now on. */
export function keptIn(state: State, context: RequestContext): RequestContext {
  if (context.registry instanceof Registry) return context;
  const registry = new Registry(state);
  for (const [key, value] of context.registry) {
    if (RESERVED.test(key)) registry.set(key, value);
    else seed(state, key, value);
  }
  return Object.assign(context, { registry });
}
