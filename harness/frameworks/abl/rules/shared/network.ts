import type { SourceEvidence } from '../../../../model/evidence.js';
import type { Place } from '../../../../model/scan.js';
import type { Draft, SourceCheck } from '../../../../rules/shared/rule.js';
import type { Link, Network, NetworkAgent } from '../../scan/network-types.js';
import type { AblScan } from '../../scan/types.js';

/** The ways through a network. Each question takes a few breadth-first searches: no path is ever enumerated. */
export class Ways {
  readonly links: Link[];
  readonly agents: NetworkAgent[];
  /** The entry agent. Where none is named, each agent that nothing leads to. */
  private readonly starts: string[];
  private readonly byName = new Map<string, NetworkAgent>();
  private readonly next = new Map<string, Set<string>>();
  private readonly leaving = new Map<string, Link[]>();

  constructor(readonly network: Network) {
    ({ links: this.links, agents: this.agents } = network);
    for (const agent of this.agents.toReversed()) {
      this.byName.set(agent.name, agent);
      this.next.set(agent.name, new Set(agent.jumps.map(({ name }) => name)));
      this.leaving.set(agent.name, []);
    }
    for (const link of this.links) {
      this.leaving.get(link.from)!.push(link);
      if (!link.isRemote) this.next.get(link.from)!.add(link.to);
    }
    const names = [...this.byName.keys()];
    this.starts = this.entry
      ? [this.entry.name]
      : names.filter((name) => !names.some((other) => this.leadsTo(other, name)));
  }

  get entry(): NetworkAgent | undefined {
    return this.network.entry && this.byName.get(this.network.entry.name);
  }

  agent(name: string): NetworkAgent {
    return this.byName.get(name)!;
  }

  /** Each handoff to an agent of the project, with that agent. */
  get handoffs(): [link: Link, target: NetworkAgent][] {
    return this.local.filter(([{ kind }]) => kind !== 'delegate');
  }

  /** The same, with the delegates. */
  get local(): [link: Link, target: NetworkAgent][] {
    return this.links.flatMap((link) =>
      link.isRemote || !this.byName.has(link.to) ? [] : [[link, this.agent(link.to)] as [Link, NetworkAgent]],
    );
  }

  handoffsFrom(name: string): Link[] {
    return this.leaving.get(name)!.filter(({ kind }) => kind !== 'delegate');
  }

  leadsTo(from: string, to: string): boolean {
    return this.next.get(from)?.has(to) ?? false;
  }

  private shortest(starts: Iterable<string>, to: string, avoided: string[]): string[] | undefined {
    const closed = new Set(avoided);
    const before = new Map<string, string | undefined>();
    for (const start of starts) if (!closed.has(start)) before.set(start, undefined);
    for (const at of before.keys()) {
      if (before.has(to)) break;
      for (const next of this.next.get(at) ?? []) if (!before.has(next) && !closed.has(next)) before.set(next, at);
    }
    if (!before.has(to)) return undefined;
    const way = [to];
    for (let at = before.get(to); at !== undefined; at = before.get(at)) way.unshift(at);
    return way;
  }

  /** The agents that a customer meets on the shortest way to one, if there is a way that avoids these. */
  to(name: string, avoided: string[] = []): string[] | undefined {
    return this.shortest(this.starts, name, avoided);
  }

  /**
   * A way to `name` that passes `via` and meets no agent twice. With `isIndirect`, another agent stands between the
   * two. It tries the shortest first half and the shortest second half, so it may miss a way, but never invents one.
   */
  through(via: string, name: string, avoided: string[] = [], isIndirect = false): string[] | undefined {
    const onward = [...(this.next.get(via) ?? [])].filter((next) => !isIndirect || next !== name);
    const head = (more: string[]): string[] | undefined => this.to(via, [...avoided, ...more]);
    const tail = (more: string[]): string[] | undefined => this.shortest(onward, name, [...avoided, ...more]);
    const first = head([name]);
    if (!first) return undefined;
    const rest = tail(first);
    if (rest) return [...first, ...rest];
    const last = tail([via, ...this.starts]);
    const start = last && head(last);
    return start && [...start, ...last];
  }
}

const known = new WeakMap<Network, Ways>();

/** A rule's check over a scan's network. Nothing is an error while a file that could change the answer is unread. */
export function onNetwork(check: (ways: Ways, evidence: SourceEvidence<AblScan>) => Draft[]): SourceCheck<AblScan> {
  return (evidence) => {
    const { network, unread } = evidence.scan;
    const ways = known.get(network) ?? known.set(network, new Ways(network)).get(network)!;
    return check(ways, evidence).map((draft) => (unread?.length ? { ...draft, uncertain: true } : draft));
  };
}

export const at = ({ file, line }: Place): Place => ({ file, line });

export const shownAt = ({ file, line }: Place): string => `${file}:${line}`;

export const shownWay = (way: string[] | undefined): string | undefined => way?.join(' -> ');
