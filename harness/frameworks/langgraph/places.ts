import { findExported } from '../exports.js';
import { graphOf, isBuilder, isTool, isToolNode, type Graph, type Runnable, type Tool, type ToolNode } from './sdk.js';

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

function* levelsAbove(level: Level | undefined): Generator<Level> {
  for (let at = level?.parent?.level; at; at = at.parent?.level) yield at;
}

/** What can be called in a module's exports. Of two with one name, the second is `node.name`, after its subgraph. */
export function findPlaces(exported: unknown): Place[] {
  const found = findExported<object>(
    exported,
    (value) => isTool(value) || isToolNode(value) || isBuilder(value) || graphOf(value) !== undefined,
  ).map(([, value]) => value);
  const graphs = found.flatMap((value) => graphOf(value) ?? []);
  for (const builder of found.filter(isBuilder))
    if (!graphs.some((graph) => graph.builder === builder)) graphs.push(builder.compile());
  const all = graphs.flatMap((graph) => placesIn({ graph }));
  // A subgraph that is also exported is run as a part of its parent.
  const nested = new Set(
    all.flatMap(({ level }) => [level!, ...levelsAbove(level)].flatMap((at) => (at.parent ? [at.graph.builder] : []))),
  );
  const places = all.filter(({ level }) => !nested.has([level!, ...levelsAbove(level)].at(-1)!.graph.builder));
  // A node that calls such a tool itself gives it the state of the graph.
  const level = places[0]?.level;
  const loose = found.flatMap((value) => (isToolNode(value) ? value.tools : isTool(value) ? [value] : []));
  for (const tool of new Set(loose))
    if (!places.some((place) => place.tool === tool)) places.push({ name: tool.name, level, runnable: tool, tool });
  const names = new Set<string>();
  return places.flatMap((place) => {
    const owner = place.level?.parent?.node ?? place.node;
    const name = [place.name, `${owner}.${place.name}`].find((candidate) => !names.has(candidate));
    if (name === undefined || (name !== place.name && owner === undefined)) return [];
    names.add(name);
    return [{ ...place, name }];
  });
}
