import type { LiveTool } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { schemaOf } from './arguments.js';
import type { Call } from './call.js';
import { toolsOf, type Agent, type Tool } from './sdk.js';

export interface Offer {
  name: string;
  tool: Tool;
  /** Absent for a tool of the session, or one that is exported by itself. */
  agent?: Agent;
  label?: string;
}

/** The tools of every agent that has been built so far, under the names that a journey calls them by. */
export class Roster {
  /** The list that the run holds. It grows in place. */
  readonly tools: LiveTool[] = [];
  private offers: Offer[] = [];

  constructor(
    private readonly call: Call,
    private readonly loose: Offer[],
    private readonly use: (offer: Offer, args: JsonObject) => Promise<unknown>,
  ) {}

  update(): void {
    const { session, current } = this.call;
    const offersOf = (agent?: Agent, label?: string): Offer[] =>
      [...toolsOf(agent ?? session!)].map(([name, tool]) => ({ name, tool, agent, label }));
    const all = [...this.labelled()].flatMap(([label, agent]) => offersOf(agent, label));
    const held = new Set(all.map(({ tool }) => tool.execute));
    all.push(...offersOf(), ...this.loose.filter(({ tool }) => !held.has(tool.execute)));
    const isNow = ({ agent }: Offer): boolean => agent === current;
    this.offers = [...all.filter(isNow), ...all.filter((offer) => !isNow(offer))];
    for (const offer of all) {
      this.list(offer.name, offer);
      const hasNamesake = all.some(({ name, tool }) => name === offer.name && tool.execute !== offer.tool.execute);
      if (hasNamesake && offer.label) this.list(`${offer.label}.${offer.name}`, offer);
    }
  }

  /** An agent that is built again, as handing back often does, takes the place of the earlier one. */
  private labelled(): Map<string, Agent> {
    const agents = new Map<string, Agent>();
    const kindOf = (agent: Agent): string => [...toolsOf(agent).keys()].join();
    const { current } = this.call;
    for (const agent of this.call.agents) {
      const base = typeof agent.name === 'string' ? agent.name : (agent.id ?? agent.constructor.name);
      let label = base;
      const isOther = (known?: Agent): boolean => !!known && (known === current || kindOf(known) !== kindOf(agent));
      for (let nth = 2; isOther(agents.get(label)); nth++) label = `${base}_${nth}`;
      agents.set(label, agent);
    }
    return agents;
  }

  private list(listed: string, first: Offer): void {
    if (this.tools.some(({ name }) => name === listed)) return;
    const find = (): Offer | undefined =>
      this.offers.find(({ name, label }) => listed === name || listed === `${label}.${name}`);
    this.tools.push({
      name: listed,
      schema: () => schemaOf(first.tool),
      // A tool that `updateTools` has taken away.
      isOpen: () => find() !== undefined,
      isDue: () => [undefined, this.call.current].includes(find()?.agent),
      call: (args) => this.use(find() ?? first, args).finally(() => this.update()),
    });
  }
}
