import { namesAnId } from '../../guess/keys.js';
import type { ToolContext } from '../../model/framework.js';

export const otherId = (usual: string): string => `${usual}-other`;

/**
 * The context of a second customer. A tool may keep its sessions under an id that its real context has and the plain one
 * lacks, and the two customers would then both be `undefined`.
 */
export function withAnyId(context: ToolContext, idFor: (key: string) => string | undefined = otherId): ToolContext {
  return new Proxy(context, {
    get: (own, key) => Reflect.get(own, key) ?? (typeof key === 'string' && namesAnId(key) ? idFor(key) : undefined),
  });
}
