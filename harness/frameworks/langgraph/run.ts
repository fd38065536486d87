import type { Host, LiveTool, Namespace, RunFramework } from '../../model/framework.js';
import { withExports } from '../shared/namespace.js';
import { jsonSchemaOf } from '../shared/schema.js';
import { isProvider, leftOutOf, Model, offlineOptions, provider } from './models.js';
import { byName, findPlaces, type Place } from './places.js';
import { callsModel, leadsToTools, Route } from './route.js';
import { graphOf, type Sdk } from './sdk.js';
import { codeOf } from './settings.js';
import { Thread } from './thread.js';

const WATCHED = /^(langchain|@langchain\/(core\/tools|langgraph\/prebuilt))(\/|$)/;
const BUILDERS = ['tool', 'createAgent', 'createReactAgent'];

/** The tools and agents of this run. One that a node calls from its own code is in no export. */
let built: object[] = [];
let wantsReceiver = false;

function watch(specifier: string, sdk: Namespace): Namespace {
  if (!WATCHED.test(specifier)) return sdk;
  const noting =
    (name: string) =>
    (...args: unknown[]): object => {
      const [first, ...rest] = args;
      const [options, leftOut] = name === 'createAgent' ? offlineOptions(first as Namespace, wantsReceiver) : [first];
      const made = (sdk[name] as (...given: unknown[]) => object)(options, ...rest);
      if (leftOut) leftOutOf.set(graphOf(made)?.builder ?? made, leftOut);
      if (name === 'tool') codeOf.set(made, first);
      built.push(made);
      return made;
    };
  const builders = Object.fromEntries(BUILDERS.map((name) => [name, noting(name)]));
  return withExports(sdk, { ...builders, initChatModel: async () => new Model() });
}

/** A project that has `langchain` need not have the packages under it within reach. */
async function loadSdk(host: Host): Promise<Sdk> {
  const load = (specifier: string): Promise<Namespace> => host.load(specifier);
  const { HumanMessage, AIMessage, ToolMessage } = await load('@langchain/core/messages').catch(() =>
    load('langchain'),
  );
  const { InMemoryStore, MemorySaver, interrupt } = await load('@langchain/langgraph').catch((): Namespace => ({}));
  return { HumanMessage, AIMessage, ToolMessage, InMemoryStore, MemorySaver, interrupt } as Sdk;
}

let loaded: Sdk | undefined;

async function tools(exported: unknown, host: Host): Promise<LiveTool[]> {
  // A graph that is built by an async function is exported as a promise.
  const promised = Object.values(Object(exported) as Namespace).filter((value) => value instanceof Promise);
  const places = findPlaces([exported, ...(await Promise.all(promised))], built);
  if (places.length === 0) return [];
  const named = byName(places);
  const called = host.called.flatMap((name) => named.get(name) ?? []);
  // A node that a journey calls has a mock for its model, if it has a model at all.
  const asksModel = (place: Place): boolean => !called.includes(place) && (leadsToTools(place) || callsModel(place));
  const route = new Route(places, asksModel);
  const thread = new Thread(host, places, route, (loaded ??= await loadSdk(host)));
  host.onStep((step, proceed) => thread.hear(step).then(proceed));
  const resume: LiveTool = {
    name: named.has('resume') ? 'graph.resume' : 'resume',
    runsAlone: true,
    schema: () => undefined,
    isOpen: () => true,
    isDue: () => thread.paused !== undefined,
    call: ({ value = true }) => thread.resume(value),
  };
  const live = [...named].map(([name, namesakes]): LiveTool => {
    const pick = (): Place => route.pick(namesakes) ?? namesakes[0]!;
    return {
      name,
      runsAlone: !namesakes[0]!.tool,
      schema: () => jsonSchemaOf(namesakes[0]!.tool?.schema),
      isOpen: () => true,
      isDue: () => !thread.paused && route.pick(namesakes) !== undefined,
      parse: (args) => thread.prepare(pick(), args).then(() => args),
      async call(args) {
        const result = await thread.take(pick(), args);
        if (thread.paused && !live.includes(resume)) live.push(resume);
        return result;
      },
    };
  });
  return live;
}

const langGraph: RunFramework = {
  grows: true,
  hasReceivers: true,
  transcriptKey: 'messages',
  begin(_, wanted) {
    built = [];
    wantsReceiver = wanted;
  },
  standIn: (specifier) => (isProvider(specifier) ? provider : undefined),
  watch,
  tools,
};

export default langGraph;
