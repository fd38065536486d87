import { rootOf, type Level, type Place } from './places.js';
import { END, graphOf, isToolNode, START, type Builder } from './sdk.js';

type Stop = [level: Level, node: string];

interface Reach {
  due: Set<Place>;
  canEnd: boolean;
}

const stopsAt = (level: Level, nodes: string[]): Stop[] => (nodes.length > 0 ? nodes : [END]).map((to) => [level, to]);
const idOf = ({ parent }: Level, node: string): string =>
  parent ? `${idOf(parent.level, parent.node)}|${node}` : node;

/** Every node that may follow one, whatever its routers decide. */
function mayFollow(builder: Builder, node: string): string[] {
  const branches = Object.values(builder.branches[node] ?? {});
  const { ends = [], runnable } = builder.nodes[node] ?? {};
  const edges = [...builder.allEdges].filter(([from]) => from === node);
  // A subgraph that ends with no command, and has no edge to follow, ends the turn.
  const mayStop = runnable && graphOf(runnable) && edges.length + branches.length === 0;
  return [
    ...edges.map(([, to]) => to),
    ...ends,
    ...branches.flatMap(({ ends }) => (ends ? Object.values(ends) : [...Object.keys(builder.nodes), END])),
    ...(mayStop ? [END] : []),
  ];
}

/** Whether one run of a graph can get from any of these nodes to that one. */
export function canReach(builder: Builder, from: string[], to: string): boolean {
  const reached = new Set(from);
  for (const node of reached) for (const next of mayFollow(builder, node)) reached.add(next);
  return reached.has(to);
}

/** Where the graph can be now. A generated path keeps to it, since nodes that run out of order show false faults. */
export class Route {
  /** For each graph that is part of no other. */
  private readonly reach = new Map<Level, Reach>();
  private last: Level | undefined;

  /** `asksModel` holds the nodes that a run cannot take. A path goes through them, to wherever the model may lead. */
  constructor(
    private readonly places: Place[],
    private readonly asksModel: (place: Place) => boolean,
  ) {
    for (const root of places.flatMap(({ level }) => (level ? rootOf(level) : [])))
      if (!this.reach.has(root)) this.reach.set(root, this.reachedFrom([[root, START]]));
  }

  /** The one of these that the graph can have come to. The subgraph of the last step comes first. */
  pick(places: Place[]): Place | undefined {
    const due = places.filter((place) => !place.node || this.reach.get(rootOf(place.level!))!.due.has(place));
    return due.find(({ level }) => level === this.last) ?? due[0];
  }

  /** Notes the nodes that come next. With none, the turn is over, and the next one starts the graph again. */
  after(level: Level, next: string[]): void {
    this.last = level;
    this.reach.set(rootOf(level), this.reachedFrom(stopsAt(level, next)));
  }

  /** Whether the turn can end here, with no node before its end that a journey would have had to call. */
  canEnd(level: Level): boolean {
    return this.reach.get(rootOf(level))!.canEnd;
  }

  private reachedFrom(stops: Stop[]): Reach {
    const due = new Set<Place>();
    const seen = new Set<string>();
    const onward = (level: Level, node: string): Stop[] => stopsAt(level, mayFollow(level.graph.builder, node));
    for (const [level, node] of stops) {
      const id = idOf(level, node);
      if (seen.has(id)) continue;
      seen.add(id);
      const runnable = level.graph.builder.nodes[node]?.runnable;
      const graph = runnable && graphOf(runnable);
      const open = this.places.filter(
        (place) =>
          place.node === node &&
          rootOf(place.level!) === rootOf(level) &&
          idOf(place.level!, node) === id &&
          !this.asksModel(place),
      );
      for (const place of open) due.add(place);
      if (graph) stops.push([{ graph, parent: { level, node } }, START]);
      else if (node === END && level.parent) stops.push(...onward(level.parent.level, level.parent.node));
      else if (node === END) stops.push([level, START]);
      else if (open.length === 0 && !isToolNode(runnable)) stops.push(...onward(level, node));
    }
    return { due, canEnd: seen.has(END) };
  }
}

/** Whether a node leads to tools, as the node that asks the model does. */
export function leadsToTools({ level, node, tool }: Place): boolean {
  if (tool || !level) return false;
  const { builder } = level.graph;
  const branches = Object.values(builder.branches[node!] ?? {});
  const named = branches.flatMap(({ ends }) => Object.values(ends ?? {}));
  const isTools = (name: string): boolean => isToolNode(builder.nodes[name]?.runnable);
  const followsTools = [...builder.allEdges].some(([from, to]) => to === node && isTools(from));
  return named.some(isTools) || (followsTools && branches.length > 0);
}

export function callsModel({ runnable, tool }: Place): boolean {
  const source = String((runnable as { func?: unknown }).func);
  return !tool && /(model|llm|chain|agent)[^;]*\.(invoke|stream)\(|\.(withStructuredOutput|bindTools)\(/i.test(source);
}
