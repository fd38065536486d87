import type { Host, LiveTool, RunFramework } from '../../model/framework.js';
import { jsonSchemaOf } from '../schema.js';
import { isProvider, standInProvider, withoutModels } from './models.js';
import { findPlaces } from './places.js';
import { callsModel, leadsToTools, Route } from './route.js';
import type { Messages } from './sdk.js';
import { Thread } from './thread.js';

const GRAPH = '@langchain/langgraph';

/** Kept, since a node may swallow the error and carry on with a fallback. */
let asked: Error | undefined;

/** The agent's models are stand-ins, and not mocks that can answer. */
let hasStandIns = false;

const provider = standInProvider(() => {
  throw (asked = new Error('it asks a model, and a run has none. Swap the module that holds it, with `mocks`.'));
});

/** `langchain` has the same classes, and a project that has it need not have the others within reach. */
async function loadFirst<T>(host: Host, specifiers: string[]): Promise<T> {
  const [first, ...rest] = specifiers;
  const known = host.sdk(specifiers) as T | undefined;
  const loading = known ? Promise.resolve(known) : (host.load(first!) as Promise<T>);
  return rest.length === 0 ? loading : loading.catch(() => loadFirst<T>(host, rest));
}

async function tools(exported: unknown, host: Host): Promise<LiveTool[]> {
  const places = findPlaces(exported);
  if (places.length === 0) return [];
  const messages = await loadFirst<Messages>(host, ['@langchain/core/messages', 'langchain']);
  const Store = host.sdk([GRAPH, 'langchain'])?.InMemoryStore as (new () => object) | undefined;
  const route = new Route(places, (place) => leadsToTools(place) || (hasStandIns && callsModel(place)));
  const thread = new Thread(host, places, route, messages, Store && new Store());
  const step = async (take: () => Promise<unknown>): Promise<unknown> => {
    asked = undefined;
    const result = await take();
    if (asked) throw asked;
    if (thread.paused && !live.includes(resume)) live.push(resume);
    return result;
  };
  const resume: LiveTool = {
    name: places.some(({ name }) => name === 'resume') ? 'graph.resume' : 'resume',
    schema: () => undefined,
    isOpen: () => true,
    isDue: () => thread.paused !== undefined,
    call: ({ value = true }) => step(() => thread.resume(value)),
  };
  const live = places.map((place): LiveTool => ({
    name: place.name,
    schema: () => jsonSchemaOf(place.tool?.schema),
    isOpen: () => true,
    isDue: () => !thread.paused && route.isDue(place),
    call: (args) => step(() => thread.take(place, args)),
  }));
  return live;
}

const langGraph: RunFramework = {
  grows: true,
  standIn(specifier) {
    hasStandIns ||= isProvider(specifier) || specifier === 'langchain/chat_models/universal';
    return isProvider(specifier) ? provider : undefined;
  },
  watch: (specifier, sdk) => (/^langchain(\/|$)/.test(specifier) ? withoutModels(sdk, provider) : sdk),
  tools,
};

export default langGraph;
