import type { Host } from '../../model/framework.js';
import type { State } from '../shared/suppose.js';
import type { Agent, RunContext, Sdk } from './sdk.js';

/** The `RunContext` that each agent's tools are given. An agent behind an `asTool` may have one of its own. */
export class Contexts {
  readonly root: RunContext;
  private readonly own = new Map<Agent, RunContext>();
  private readonly parents = new Map<Agent, Agent>();

  /** With `isOneRun`, as in a realtime session, the same `RunContext` serves every turn. */
  constructor(
    private readonly host: Host,
    private readonly sdk: Partial<Sdk>,
    private readonly isOneRun: boolean,
  ) {
    this.root = this.around(host.context.state);
  }

  of(agent: Agent | undefined): RunContext {
    return agent ? (this.own.get(agent) ?? this.of(this.parents.get(agent))) : this.root;
  }

  /** The agent runs within its parent's run, unless it is given a context. */
  nest(agent: Agent, parent: Agent, given?: object): void {
    this.parents.set(agent, parent);
    if (given) this.give(agent, given);
  }

  /** An agent that the conversation can also be handed to keeps the app's context. */
  give(agent: Agent, given: object): void {
    const { RunContext } = this.sdk;
    if (this.parents.has(agent))
      this.own.set(agent, RunContext && given instanceof RunContext ? given : this.around(given));
  }

  /** Each `run` starts from the app's own object, whatever a tool has put in its place. */
  beginTurn(): void {
    if (!this.isOneRun) this.root.context = this.host.context.state;
  }

  /** Runs a tool, and notes what it saves by putting another object in the place of the context. */
  async watching<T>(runContext: RunContext, call: () => Promise<T>): Promise<T> {
    const before = runContext.context;
    const result = await call();
    if (runContext.context === before || this.isOneRun) return result;
    for (const [key, value] of Object.entries(Object(runContext.context) as State))
      if (value !== before[key]) this.host.discard(key);
    return result;
  }

  private around(context: object): RunContext {
    return this.sdk.RunContext ? new this.sdk.RunContext(context) : { context: context as State };
  }
}
