import type { Namespace } from '../../model/framework.js';
import { Loading, swapMethods, swapped } from '../shared/loading.js';
import type { Agent, Guarded } from './sdk.js';

interface ToolOptions {
  name?: string;
  parameters?: unknown;
  errorFunction?: unknown;
  execute(...args: unknown[]): unknown;
}

/** What the SDK's `invoke` hides: the tool's own schema, whether it ran, and what it threw. */
export interface Witness {
  parameters: unknown;
  /** The tool turns its own errors into a reply, so a throw is part of its design. */
  handlesErrors: boolean;
  ran?: boolean;
  thrown?: { error: unknown };
}

/** By `invoke`, which a tool keeps when it is copied. */
export const witnesses = new WeakMap<object, Witness>();

/** What an `asTool` was made from. */
export interface Delegate {
  agent: Agent;
  runConfig?: Guarded;
  runOptions?: { context?: object };
}

/** By `invoke`. */
export const delegates = new WeakMap<object, Delegate>();

function watchDelegates(agentClass: unknown): void {
  swapMethods(
    agentClass,
    ['asTool'],
    (original) =>
      function (this: Agent, options?: Omit<Delegate, 'agent'>) {
        const built = (original as (options?: object) => { invoke: object }).call(this, options);
        delegates.set(built.invoke, { agent: this, runConfig: options?.runConfig, runOptions: options?.runOptions });
        return built;
      },
  );
}

export const loading = new Loading<Agent, never>();

/** `Agent.create` builds with the SDK's own class, and so passes by a watched constructor. */
function notingAgents(agentClass: unknown): unknown {
  return new Proxy(loading.noting(agentClass), {
    get: (target, key) =>
      key === 'create' ? (options: never) => new target(options) : (Reflect.get(target, key) as unknown),
  });
}

/** What a script gets from the `run` that it starts while it loads. */
async function emptyRun(agent: Agent): Promise<object> {
  return { finalOutput: '', output: [], history: [], newItems: [], interruptions: [], lastAgent: agent };
}

/** The SDK with a `tool` that builds the real tool round a watched `execute`, and with agents that are noted as they are built. */
export function watchTools(specifier: string, sdk: Namespace): Namespace {
  if (!specifier.startsWith('@openai/agents') || typeof sdk.tool !== 'function') return sdk;
  watchDelegates(sdk.Agent ?? sdk.RealtimeAgent);
  const build = sdk.tool as (options: ToolOptions) => { invoke: object };
  const tool: typeof build = (options) => {
    const witness: Witness = {
      parameters: options.parameters,
      handlesErrors: typeof options.errorFunction === 'function',
    };
    const execute = async (...args: unknown[]): Promise<unknown> => {
      witness.ran = true;
      try {
        return await options.execute(...args);
      } catch (error) {
        witness.thrown = { error };
        throw error;
      }
    };
    const built = build({
      ...options,
      execute: Object.defineProperty(execute, 'name', { value: options.execute?.name }),
    });
    witnesses.set(built.invoke, witness);
    return built;
  };
  return swapped(sdk, {
    tool: () => tool,
    Agent: notingAgents,
    RealtimeAgent: (original) => loading.noting(original),
    run: (original) => loading.diverting(original, emptyRun),
  });
}
