import { namesAnId } from '../../guess/keys.js';
import type { ToolContext } from '../../model/framework.js';

export const otherId = (usual: string): string => `${usual}-other`;

/**
 * A tool may use an id that its real context has and the plain one lacks. Two customers would then both be `undefined`, so
 * the second gets every id, and so does a run with stand-ins.
 */
export function withAnyId(context: ToolContext, idFor: (key: string) => string | undefined = otherId): ToolContext {
  return new Proxy(context, {
    get: (own, key) => Reflect.get(own, key) ?? (typeof key === 'string' && namesAnId(key) ? idFor(key) : undefined),
  });
}
