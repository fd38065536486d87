import type { Namespace } from '../../model/framework.js';
import { Loading, swapMethods, swapped, type Class } from '../ai-sdk/loading.js';
import { isRemote, refuseToAnswer } from '../ai-sdk/models.js';
import { sampleOf, streamOf } from '../ai-sdk/stand-in.js';
import { watch as watchAiSdk } from '../ai-sdk/watch.js';
import { jsonSchemaOf } from '../schema.js';
import type { Agent, Options } from './sdk.js';

const WAYS_IN = ['generate', 'stream', 'generateLegacy', 'streamLegacy', 'generateVNext', 'streamVNext', 'network'];

export const loading = new Loading<Agent, { agent: Agent; options: Options }>();

/** The source of each agent's functions that choose its tools and sub-agents, which it keeps private. */
export const choosers = new WeakMap<object, string>();

const remote = new WeakSet<object>();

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

function withSettings(original: Class): Class {
  return new Proxy(original, {
    construct(target, args: [Namespace?], newTarget) {
      const agent = Reflect.construct(target, args, newTarget) as object;
      const { model, tools, agents, defaultOptions } = args[0] ?? {};
      if (isRemote(model)) remote.add(agent);
      choosers.set(agent, [tools, agents, defaultOptions].filter((value) => typeof value === 'function').join('\n'));
      return agent;
    },
  });
}

export function watch(specifier: string, sdk: Namespace): Namespace {
  // A tool may use the AI SDK by itself.
  if (specifier === 'ai') return watchAiSdk(specifier, sdk);
  if (!specifier.startsWith('@mastra/core') || typeof sdk.Agent !== 'function') return sdk;
  swapMethods(sdk.Agent, WAYS_IN, (original) =>
    loading.diverting(
      original,
      async function (this: Agent, _: unknown, options: Options = {}) {
        loading.calls.push({ agent: this, options });
        return emptyReply(options);
      },
      (agent) => void (remote.has(agent) && refuseToAnswer()),
    ),
  );
  return swapped(sdk, { Agent: (original) => withSettings(loading.noting(original)) });
}
