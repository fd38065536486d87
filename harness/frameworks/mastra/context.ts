import type { Host } from '../../model/framework.js';
import { keepInSession } from '../shared/session-map.js';
import type { State } from '../shared/suppose.js';
import type { RequestContext } from './sdk.js';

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

/** The request context, as a view of this session. */
export function keptIn(state: State, context: RequestContext): RequestContext {
  keepInSession(context.registry, state);
  return context;
}
