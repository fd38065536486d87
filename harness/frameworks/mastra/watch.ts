import type { Namespace } from '../../model/framework.js';
import { isRemote, refuseToAnswer } from '../ai-sdk/models.js';
import { sampleOf, streamOf } from '../ai-sdk/stand-in.js';
import { watch as watchAiSdk } from '../ai-sdk/watch.js';
import { Loading, swapMethods, swapped, type Class } from '../shared/loading.js';
import { jsonSchemaOf } from '../shared/schema.js';
import type { Agent, Options } from './sdk.js';
import { withoutStandIns } from './services.js';

const WAYS_IN = ['generate', 'stream', 'generateLegacy', 'streamLegacy', 'generateVNext', 'streamVNext', 'network'];

export const loading = new Loading<Agent, { agent: Agent; options: Options }>();

/** What each agent was built with, which it keeps private. */
export const settingsOf = new WeakMap<object, Namespace>();

/** The models that a run gives an agent in place of its own. */
export const scripted = new WeakSet<object>();

/** The source of the functions that choose an agent's tools and sub-agents. */
export function choosersOf(agent: Agent): string {
  const { tools, agents, defaultOptions } = settingsOf.get(agent) ?? {};
  return [tools, agents, defaultOptions].filter((value) => typeof value === 'function').join('\n');
}

/** A reply with nothing in it. A real turn would cost more than all the rest of a run, and open the agent's storage. */
function emptyReply({ structuredOutput }: Options): object {
  return Object.assign(streamOf([]), {
    text: '',
    object: structuredOutput && sampleOf(jsonSchemaOf(structuredOutput.schema)),
    finishReason: 'stop',
    usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 },
    response: { messages: [] },
    steps: [],
    toolCalls: [],
    toolResults: [],
    textStream: streamOf([]),
    fullStream: streamOf([]),
    objectStream: streamOf([]),
    consumeStream: async () => {},
    getFullOutput: async () => emptyReply({ structuredOutput }),
    toUIMessageStreamResponse: () => new Response(''),
    toDataStreamResponse: () => new Response(''),
  });
}

function offline(original: unknown): Class {
  return new Proxy(original as Class, {
    construct(target, [settings]: [Namespace?], newTarget) {
      const instance = Reflect.construct(target, [withoutStandIns(settings)], newTarget) as object;
      settingsOf.set(instance, settings ?? {});
      return instance;
    },
  });
}

export function watch(specifier: string, sdk: Namespace): Namespace {
  // A tool may use the AI SDK by itself.
  if (specifier === 'ai') return watchAiSdk(specifier, sdk);
  if (!specifier.startsWith('@mastra/core') || !(sdk.Agent ?? sdk.Mastra)) return sdk;
  swapMethods(sdk.Agent, WAYS_IN, (original) =>
    loading.diverting(
      original,
      async function (this: Agent, _: unknown, options: Options = {}) {
        loading.calls.push({ agent: this, options });
        return emptyReply(options);
      },
      (agent, _, options) => {
        if (!scripted.has(options?.model ?? {}) && isRemote(settingsOf.get(agent)?.model)) refuseToAnswer();
      },
    ),
  );
  return swapped(sdk, { Agent: (original) => offline(loading.noting(original)), Mastra: offline });
}
