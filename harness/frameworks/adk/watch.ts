import type { Namespace } from '../../model/framework.js';
import { Loading, swapMethods, swapped, type Class } from '../shared/loading.js';
import type { State } from '../shared/suppose.js';
import type { Agent, Content, Runner } from './sdk.js';

interface Request {
  userId: string;
  sessionId: string;
  stateDelta?: State;
  newMessage?: Content;
}

/** A turn that the app started as it loaded, with the state that its session had. */
export interface Start extends Request {
  runner: Runner;
  state: State;
  /** It is a `runLive`, which lasts for the whole conversation. */
  isLive: boolean;
}

export const loading = new Loading<Agent | Runner, Start>();

/** `Gemini` will not be built without a key, though nothing is ever sent to it. */
function keyless(original: unknown): Class {
  return new Proxy(original as Class, {
    construct(target, args: [object?], newTarget) {
      try {
        return Reflect.construct(target, args, newTarget) as object;
      } catch {
        return Reflect.construct(target, [{ ...args[0], vertexai: false, apiKey: 'unused' }], newTarget) as object;
      }
    },
  });
}

export function watch(specifier: string, sdk: Namespace): Namespace {
  if (specifier !== '@google/adk') return sdk;
  swapMethods(sdk.Runner, ['runAsync', 'runLive'], (original, name) =>
    loading.diverting(original, async function* (this: Runner, request: Request) {
      const { userId, sessionId, stateDelta } = request;
      const session = await this.sessionService.getSession({ appName: this.appName, userId, sessionId });
      loading.calls.push({
        ...request,
        runner: this,
        state: { ...session?.state, ...stateDelta },
        isLive: name === 'runLive',
      });
      // The turn has no events.
      yield* [];
    }),
  );
  const noted = ['LlmAgent', 'Agent', 'SequentialAgent', 'ParallelAgent', 'LoopAgent', 'Runner', 'InMemoryRunner'];
  return swapped(sdk, {
    ...Object.fromEntries(noted.map((name) => [name, (original: unknown) => loading.noting(original)])),
    Gemini: keyless,
  });
}
