import type { Namespace } from '../../model/framework.js';
import { Loading, swapMethods, swapped } from '../shared/loading.js';
import { isRemote, refuseToAnswer } from './models.js';
import type { Agent, Settings } from './sdk.js';
import type { Speech } from './speech.js';
import { standInModel, streamOf } from './stand-in.js';
import { majorOf } from './versions.js';

type Generate = (settings: Settings) => unknown;

interface Writer {
  write(part: unknown): void;
}

export const loading = new Loading<Agent, { settings: Settings; agent?: Agent }>();

/** Where the parts that are written to a UI message stream go, while a tool runs. */
export const listener: { speech?: Speech } = {};

/** Notes a call's tools, and makes it with only the options that shape its result. No callback of the app runs. */
function answer(generate: Generate, model: object, settings: Settings, agent?: Agent): unknown {
  if (Object.keys(settings.tools ?? {}).length > 0) loading.calls.push({ settings, agent });
  const { output, experimental_output, schema, enum: choices } = settings;
  return generate({ model, prompt: 'Hello', output, experimental_output, schema, enum: choices });
}

/** A real stream costs several times the rest of a run, and a route only passes it on. So it starts when it is read. */
function lazily(streamText: unknown): Generate {
  return (settings) => {
    let real: object | undefined;
    const passedOn = {
      then: undefined,
      consumeStream: async () => {},
      toUIMessageStream: () => streamOf([]),
      toUIMessageStreamResponse: () => new Response(),
      toDataStreamResponse: () => new Response(),
      mergeIntoDataStream() {},
    };
    return new Proxy(passedOn, {
      get(own, key) {
        if (key in own) return Reflect.get(own, key);
        const member: unknown = Reflect.get((real ??= (streamText as Generate)(settings) as object), key);
        return typeof member === 'function' ? member.bind(real) : member;
      },
    });
  };
}

function listening(create: unknown): unknown {
  return (options: { execute(stream: { writer: Writer }): unknown }) =>
    (create as (options: object) => unknown)({
      ...options,
      execute(stream: { writer: Writer }) {
        if (!loading.isUnderWay) return options.execute(stream);
        // The stream that the agent opened as it loaded has ended by the time that a tool runs.
        const write = (part: unknown): void =>
          loading.isUnderWay ? stream.writer.write(part) : listener.speech?.part(part);
        return options.execute({ ...stream, writer: { ...stream.writer, write } });
      },
    });
}

const asData = (data: unknown): object => ({ type: 'data-value', data });

/** What each writer of version 4's data stream is given, as a part of a UI message stream. */
const DATA_WRITERS = {
  writeData: asData,
  writeMessageAnnotation: asData,
  // A line is a code, a colon and JSON. Code 0 is text, 2 is data and 8 is annotations.
  write(line: unknown): object {
    const [, code, json = 'null'] = /^([028]):(.*)\n$/.exec(String(line)) ?? [];
    return code === '0' ? { type: 'text-delta', delta: JSON.parse(json) } : code ? asData(JSON.parse(json)) : {};
  },
};

/** As `listening`, for version 4's data stream. Its options are the last argument of each function that opens one. */
function listeningToData(open: unknown): unknown {
  return (...args: object[]) => {
    const options = args.at(-1) as { execute(stream: object): unknown };
    const execute = (stream: Record<string, (value: unknown) => void>): unknown => {
      if (!loading.isUnderWay) return options.execute(stream);
      const writers = Object.entries(DATA_WRITERS).map(([name, partOf]) => [
        name,
        (given: unknown) => (loading.isUnderWay ? stream[name]!(given) : listener.speech?.part(partOf(given))),
      ]);
      return options.execute({ ...stream, ...Object.fromEntries(writers) });
    };
    return (open as (...args: object[]) => unknown)(...args.with(-1, { ...options, execute }));
  };
}

function refuseRemote({ model }: Settings): void {
  if (isRemote(model)) refuseToAnswer();
}

export function watch(specifier: string, sdk: Namespace): Namespace {
  if (specifier !== 'ai') return sdk;
  const model = standInModel(majorOf(sdk));
  swapMethods(sdk.ToolLoopAgent ?? sdk.Experimental_Agent, ['generate', 'stream'], (original, name) =>
    loading.diverting(
      original,
      function (this: Agent, call: object) {
        const generate = name === 'stream' ? lazily(sdk.streamText) : (sdk.generateText as Generate);
        const start = (settings = call): unknown => answer(generate, model, { ...this.settings, ...settings }, this);
        // Version 5 prepares nothing, and its `stream` gives no promise.
        return this.prepareCall ? this.prepareCall(call).then(start) : start();
      },
      (agent) => refuseRemote(agent.settings),
    ),
  );
  const diverted = (original: unknown, generate = original as Generate): unknown =>
    loading.diverting(
      original,
      (settings: Settings) => answer(generate, model, settings),
      (_, settings) => refuseRemote(settings),
    );
  const guarded =
    (original: unknown) =>
    (settings: Settings): unknown => (refuseRemote(settings), (original as Generate)(settings));
  const noted = (original: unknown): unknown => loading.noting(original);
  return swapped(sdk, {
    generateText: diverted,
    streamText: (original) => diverted(original, lazily(original)),
    generateObject: diverted,
    streamObject: diverted,
    embed: guarded,
    embedMany: guarded,
    ToolLoopAgent: noted,
    Experimental_Agent: noted,
    createUIMessageStream: listening,
    createDataStream: listeningToData,
    createDataStreamResponse: listeningToData,
    pipeDataStreamToResponse: listeningToData,
  });
}
