import type { Host } from '../../model/framework.js';
import { unread } from '../shared/suppose.js';
import type { Agent } from './sdk.js';

/**
 * A sub-agent gets a copy of the request context. Its tools share what they set, and that is gone once its parent
 * carries on. What they change inside a value stays, as the copy is shallow. Before version 1 there is no copy.
 */
export class Delegations {
  private readonly parents = new Map<Agent, Agent>();
  private readonly open: { agent: Agent; before: Map<string, unknown> }[] = [];

  constructor(
    private readonly host: Host,
    private readonly isEarly: boolean,
  ) {}

  /** Notes who delegates to whom, and puts each agent before its sub-agents, so that a shared tool runs as its own. */
  arrange(offered: Map<Agent, Map<string, { delegate?: Agent }>>): Agent[] {
    for (const [agent, tools] of offered) {
      for (const { delegate } of tools.values()) {
        const isAbove = delegate === agent || this.chainTo(agent).some((child) => this.parents.get(child) === delegate);
        if (delegate && !isAbove && !this.parents.has(delegate)) this.parents.set(delegate, agent);
      }
    }
    return [...offered.keys()].sort((a, b) => this.chainTo(a).length - this.chainTo(b).length);
  }

  parentOf(agent: Agent): Agent | undefined {
    return this.parents.get(agent);
  }

  /** Runs a tool of this agent, after ending the delegations that it is not part of. */
  async within<T>(agent: Agent, action: () => Promise<T>): Promise<T> {
    if (this.isEarly || this.parents.size === 0) return action();
    const chain = this.chainTo(agent);
    while (this.open.some((entry, depth) => entry.agent !== chain[depth])) this.close();
    for (const child of chain.slice(this.open.length)) this.open.push({ agent: child, before: new Map() });
    const earlier = this.values();
    try {
      return await action();
    } finally {
      const [before, now] = [this.open.at(-1)?.before, this.values()];
      for (const key of new Set([...earlier.keys(), ...now.keys()]))
        if (!Object.is(earlier.get(key), now.get(key)) && !before?.has(key)) before?.set(key, earlier.get(key));
    }
  }

  /** The sub-agents that a request passes through to reach this one. */
  private chainTo(agent: Agent): Agent[] {
    const parent = this.parents.get(agent);
    return parent ? [...this.chainTo(parent), agent] : [];
  }

  private values(): Map<string, unknown> {
    return new Map(Object.entries(unread(this.host.context.state)));
  }

  private close(): void {
    const { state } = this.host.context;
    for (const [key, value] of this.open.pop()!.before) {
      if (value === undefined) delete state[key];
      else state[key] = value;
      this.host.discard(key, 'earlier');
    }
  }
}
