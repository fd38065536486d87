import type { RouteScan } from '../../scan/js/framework.js';
import type { Note } from '../../scan/js/routes/notes.js';
import type { Found, RouteSource } from '../../scan/js/routes/source.js';
import { choicesOf, entriesIn, isMadeBy, setting, textOf } from '../../scan/js/routes/source.js';
import { functionsOf, stringOf, type Value } from '../../scan/js/values.js';

const AGENTS = ['createReactAgent', 'createAgent'];

type Way = Omit<Found, 'from'>;

/** The builder that a chain of calls starts from. */
function graphOf(value: Value): Value {
  return value.kind === 'external' && value.receiver ? graphOf(value.receiver) : value;
}

/** `agent.graph` stands for the agent. */
function agentOf(value: Value): Value {
  return (value.kind === 'external' && value.path.join() === 'graph' && value.receiver) || value;
}

function targetsOf(goto: Value | undefined): string[] {
  return choicesOf(goto).flatMap((one) => {
    if (one.kind === 'list') return one.items.flatMap(targetsOf);
    return isMadeBy(one, 'Send') ? targetsOf(one.madeFrom[0]) : (stringOf(one) ?? []);
  });
}

function commanded(commands: Note[], tool: string | undefined): Way[] {
  return commands.flatMap(({ args, node }) =>
    targetsOf(setting(args[0], 'goto')?.value).map((to) => ({ to, node, tool })),
  );
}

/** The ways out of a tool, or of the tools in an agent, a tool node or a compiled graph. */
function waysIn(source: RouteSource, value: Value | undefined, seen = new Set<Value>()): Way[] {
  return choicesOf(value)
    .map(agentOf)
    .flatMap((one): Way[] => {
      if (seen.has(one)) return [];
      seen.add(one);
      const inside = (parts: (Value | undefined)[]): Way[] => parts.flatMap((part) => waysIn(source, part, seen));
      const definition = source.machine.definitionOf.get(one);
      if (definition) return commanded(source.during(definition, 'Command'), definition.name);
      if (one.kind === 'list') return inside(one.items);
      const [made] = source.made(one);
      if (made?.name === 'createHandoffTool') {
        const to = textOf(made.args[0], 'agentName');
        const tool = to && `transfer_to_${to.trim().replace(/\s+/g, '_').toLowerCase()}`;
        return [{ to, node: made.node, tool, history: 'all' }];
      }
      if (made) return inside([made.name === 'ToolNode' ? made.args[0] : setting(made.args[0], 'tools')?.value]);
      if (!isMadeBy(one, 'compile')) return [];
      return source
        .named('addNode')
        .filter(({ subject }) => graphOf(subject) === graphOf(one))
        .flatMap((node) => waysFrom(source, node, seen));
    });
}

/** A node leaves by a command of its own, or by one from what it is or what it invokes. */
function waysFrom(source: RouteSource, { args: [name, action] }: Note, seen = new Set<Value>()): Way[] {
  const functions = functionsOf(action).map(({ node }) => node);
  const definitions = source.machine.definitions.filter(
    ({ role, body, name: own }) =>
      role === 'node' && own === stringOf(name) && Array.isArray(body) && functions.includes(body[0]!.node),
  );
  const invoked = definitions.flatMap((one) => source.during(one, 'invoke', 'stream')).map(({ subject }) => subject);
  return [
    ...definitions.flatMap((one) => commanded(source.during(one, 'Command'), one.name)),
    ...[action, ...invoked].flatMap((part) => waysIn(source, part, seen)),
  ];
}

function read(source: RouteSource): Found[] {
  const nodes = source.named('addNode');
  const inGraphs = nodes.flatMap((note) => {
    const from = stringOf(note.args[0]);
    const peers = nodes.filter(({ subject }) => graphOf(subject) === graphOf(note.subject));
    const ways = waysFrom(source, note);
    const ends = entriesIn(setting(note.args[2], 'ends'))
      .map(({ value, node }): Way => ({ to: stringOf(value), node }))
      .filter(({ to }) => ways.every((way) => way.to !== to));
    // A command from a subgraph is a route of the graph that has its target.
    return [...ways, ...ends]
      .filter(({ to }) => peers.some(({ args }) => stringOf(args[0]) === to))
      .map((way) => ({ from, ...way }));
  });
  const inSwarms = source
    .named('createSwarm')
    .flatMap(({ args }) => entriesIn(setting(args[0], 'agents')))
    .flatMap(({ value }) => source.made(agentOf(value)))
    .flatMap(({ args, subject }) => waysIn(source, subject).map((way) => ({ from: textOf(args[0], 'name'), ...way })));
  return [...inGraphs, ...inSwarms];
}

export const routes: RouteScan = {
  makers: [...AGENTS, 'ToolNode', 'Command', 'createHandoffTool', 'createSwarm'],
  members: ['addNode'],
  ownMembers: ['invoke', 'stream'],
  addOn: '@langchain/langgraph-swarm',
  read,
};
