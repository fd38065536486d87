import { findExported } from '../shared/exports.js';
import { graphOf, isBuilder, isTool, isToolNode } from './sdk.js';
import type { Builder, Graph, Runnable, Tool, ToolNode } from './sdk.js';

/** A graph, and the node that it is of another. */
export interface Level {
  graph: Graph;
  parent?: { level: Level; node: string };
}

/** Something that a journey can call: a tool, or one of the user's own nodes. */
export interface Place {
  name: string;
  level?: Level;
  /** The node that runs it. A tool that is exported by itself has none. */
  node?: string;
  runnable: Runnable;
  tool?: Tool;
  toolNode?: ToolNode;
}

/** The nodes that `createAgent` and `createReactAgent` add, which ask a model or run middleware. */
function isPrebuilt(name: string, { builder }: Graph): boolean {
  const { runnable } = builder.nodes[name]!;
  const source = String((runnable as { func?: unknown }).func);
  return (
    name.startsWith('__') ||
    /^model_request$|\.(before|after)_(agent|model)$/.test(name) ||
    (isToolNode(builder.nodes.tools?.runnable) && /getModelInputState|responseFormat == null/.test(source))
  );
}

function placesIn(level: Level): Place[] {
  return Object.entries(level.graph.builder.nodes).flatMap(([node, { runnable }]): Place[] => {
    const graph = graphOf(runnable);
    if (graph) return placesIn({ graph, parent: { level, node } });
    if (!isToolNode(runnable)) return isPrebuilt(node, level.graph) ? [] : [{ name: node, level, node, runnable }];
    return runnable.tools.map((tool) => ({ name: tool.name, level, node, runnable: tool, tool, toolNode: runnable }));
  });
}

/** The graphs from the outermost to this one. */
export const pathTo = (level: Level): Level[] => [...(level.parent ? pathTo(level.parent.level) : []), level];
export const rootOf = (level: Level): Level => pathTo(level)[0]!;

/** The graphs that were exported as builders, so that nothing shows what they are compiled with. */
export const compiledHere = new WeakSet<Graph>();

function compile(builder: Builder): Graph {
  const graph = builder.compile();
  compiledHere.add(graph);
  return graph;
}

function subgraphsOf({ builder }: Graph): Graph[] {
  const own = Object.values(builder.nodes).flatMap(({ runnable }) => graphOf(runnable) ?? []);
  return own.flatMap((graph) => [graph, ...subgraphsOf(graph)]);
}

/** What can be called in a module's exports, and in the agents and tools that it has `built`. */
export function findPlaces(exported: unknown[], built: object[]): Place[] {
  const isPart = (value: object): boolean =>
    isTool(value) || isToolNode(value) || isBuilder(value) || graphOf(value) !== undefined;
  const found = exported.flatMap((root) => findExported<object>(root, isPart)).map(([, value]) => value);
  const compiled = found.flatMap((value) => graphOf(value) ?? []);
  const uncompiled = found.filter(isBuilder).filter((builder) => !compiled.some((graph) => graph.builder === builder));
  const graphs = [...compiled, ...uncompiled.map(compile), ...built.flatMap((value) => graphOf(value) ?? [])];
  // A subgraph is run as a part of its parent, even if it is exported too.
  const nested = graphs.flatMap(subgraphsOf).map(({ builder }) => builder);
  const places = graphs
    .filter(({ builder }, at) => !nested.includes(builder) && graphs.findIndex((one) => one.builder === builder) === at)
    .flatMap((graph) => placesIn({ graph }));
  const loose = found.flatMap((value) => (isToolNode(value) ? value.tools : isTool(value) ? [value] : []));
  // With no ToolNode, a node of the user's own calls the tools, and gives them the state of the graph.
  if (!places.some(({ tool }) => tool)) loose.push(...built.filter(isTool));
  const level = places[0]?.level;
  for (const tool of new Set(loose)) {
    if (places.some((place) => place.tool === tool)) continue;
    const toolNode = found.filter(isToolNode).find(({ tools }) => tools.includes(tool));
    places.push({ name: tool.name, level, runnable: tool, tool, toolNode });
  }
  return places;
}

/** The places that each name of a step can mean. Where they differ, each also has its graph's name, as `billing.help`. */
export function byName(places: Place[]): Map<string, Place[]> {
  const named = new Map<string, Place[]>();
  for (const place of places) named.set(place.name, [...(named.get(place.name) ?? []), place]);
  for (const [name, namesakes] of [...named]) {
    if (namesakes.every(({ runnable }) => runnable === namesakes[0]!.runnable)) continue;
    for (const place of namesakes) {
      const owner = place.level?.parent?.node ?? place.level?.graph.name;
      if (owner !== undefined && !named.has(`${owner}.${name}`)) named.set(`${owner}.${name}`, [place]);
    }
  }
  return named;
}
