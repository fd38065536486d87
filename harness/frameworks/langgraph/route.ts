import { listOf } from '../../value/text.js';
import type { Level, Place } from './places.js';
import { END, graphOf, isToolNode, START, type Builder } from './sdk.js';

type Stop = [level: Level, node: string];

/** The nodes that a command or a router names. */
export function targetsOf(goto: unknown): string[] {
  return listOf(goto as string | { node: string }).map((target) => Object(target).node ?? String(target));
}

export function edgesFrom({ allEdges }: Builder, node: string): string[] {
  return [...allEdges].filter(([from]) => from === node).map(([, to]) => to);
}

/** Every node that may follow one, whatever its routers decide. */
function mayFollow(builder: Builder, node: string): string[] {
  const branches = Object.values(builder.branches[node] ?? {});
  return [
    ...edgesFrom(builder, node),
    ...(builder.nodes[node]?.ends ?? []),
    ...branches.flatMap(({ ends }) => (ends ? Object.values(ends) : [...Object.keys(builder.nodes), END])),
  ];
}

/** Where the graph can be now. A generated path keeps to it, since nodes that run out of order show false faults. */
export class Route {
  private due = new Set<Place>();

  /** `asksModel` holds the nodes that a run cannot take. A path goes through them, to wherever the model may lead. */
  constructor(
    private readonly places: Place[],
    private readonly asksModel: (place: Place) => boolean,
  ) {
    const roots = places.flatMap(({ level }) => {
      while (level?.parent) level = level.parent.level;
      return level ?? [];
    });
    this.moveTo([...new Set(roots)].map((level) => [level, START]));
  }

  isDue(place: Place): boolean {
    return place.node === undefined || this.due.has(place);
  }

  /** Notes the nodes that come next. With none, the turn is over, and the next one starts the graph again. */
  after(level: Level, next: string[]): void {
    this.moveTo((next.length > 0 ? next : [END]).map((node) => [level, node]));
  }

  private moveTo(stops: Stop[]): void {
    this.due = new Set();
    const seen = new Set<string>();
    const pathOf = (level: Level): string => (level.parent ? `${pathOf(level.parent.level)}/${level.parent.node}` : '');
    const graphs: object[] = [];
    for (const [level, node] of stops) {
      const { builder } = level.graph;
      if (!graphs.includes(builder)) graphs.push(builder);
      const id = `${graphs.indexOf(builder)}${pathOf(level)}/${node}`;
      if (seen.has(id)) continue;
      seen.add(id);
      const onward = (from: Level, name: string): void => {
        const next = mayFollow(from.graph.builder, name);
        stops.push(...(next.length > 0 ? next : [END]).map((to): Stop => [from, to]));
      };
      const runnable = builder.nodes[node]?.runnable;
      const graph = runnable && graphOf(runnable);
      const here = this.places.filter(
        (place) => place.node === node && place.level!.graph === level.graph && pathOf(place.level!) === pathOf(level),
      );
      const open = here.filter((place) => !this.asksModel(place));
      for (const place of open) this.due.add(place);
      if (graph) stops.push([{ graph, parent: { level, node } }, START]);
      else if (node === END && level.parent) onward(level.parent.level, level.parent.node);
      else if (node === END) stops.push([level, START]);
      else if (open.length === 0 && !isToolNode(runnable)) onward(level, node);
    }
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
