import type { Namespace, SetUp } from '../../model/framework.js';
import { isInert } from '../shared/inert.js';
import { withExports } from '../shared/namespace.js';
import type { Call } from './call.js';
import type { Prompt } from './receiver.js';
import type { Agent, Sdk, Session, Task } from './sdk.js';
import { played } from './speech.js';

type Options = Record<string, unknown>;
type Class = new (options?: Options) => object;

/** What opens a connection, loads a model or plays audio, by the namespace that exports it. */
const OUTSIDE: Record<string, string[]> = {
  '': ['cli', 'inference', 'AgentServer', 'Worker', 'BackgroundAudioPlayer', 'AMD'],
  voice: ['BackgroundAudioPlayer', 'AMD'],
  llm: ['FallbackAdapter'],
  stt: ['FallbackAdapter', 'StreamAdapter'],
  tts: ['FallbackAdapter', 'StreamAdapter'],
};

interface Start {
  agent: Agent;
  room?: unknown;
  outputOptions?: Options;
}

/** A plugin's own tools, such as a web search, run at the provider. */
function withoutPluginTools(options: Options = {}): Options {
  return Array.isArray(options.tools) ? { ...options, tools: options.tools.filter((tool) => !isInert(tool)) } : options;
}

function watchedAgent(real: Class, call: () => Call): Class {
  const noted = (agent: Agent, options?: Options): Agent => {
    call().add(agent);
    call().unsaid.onBuilt(agent, options);
    return agent;
  };
  return new Proxy(real, {
    construct: (_, [options], heir) => noted(Reflect.construct(real, [withoutPluginTools(options)], heir), options),
    get(_, key, self) {
      const value = Reflect.get(real, key, self);
      if (key !== 'create' || !value) return value;
      return (options: Options) => noted(value.call(self, withoutPluginTools(options)), options);
    },
  });
}

/** The real session, with no models and no audio. */
function offlineSession(real: Sdk['voice']['AgentSession'], call: () => Call, nothing: Namespace): Class {
  return class AgentSession extends real {
    constructor({ userData, ...options }: Options = {}) {
      const silent = { llm: undefined, stt: undefined, tts: undefined, vad: null, turnDetection: undefined };
      super({ ...withoutPluginTools(options), ...silent, turnHandling: { turnDetection: null } });
      Object.assign(this, { llm: options.llm && nothing, stt: options.stt && nothing, tts: options.tts && nothing });
      call().unsaid.onBuilt(this, options);
      // A further session, such as one that briefs a colleague, is no part of the customer's call.
      if (!call().current) call().session = this;
      const isOurs = (): boolean => call().session === this;
      let kept: unknown;
      const set = (value: unknown): void => void (kept = isOurs() ? call().keep(value) : value);
      Object.defineProperty(this, '_userData', { get: () => kept, set });
      set(userData);
      let agent: Agent | undefined;
      Object.defineProperty(this, 'agent', { get: () => (isOurs() ? call().current : agent) });
      Object.assign(this, {
        start: async (given: Start) => {
          // A room gives the session its audio output.
          if (given.room && { audioEnabled: true, ...given.outputOptions }.audioEnabled) this.output.audio ??= nothing;
          return isOurs() ? call().enter(given.agent) : void (agent = given.agent);
        },
        updateAgent: (next: Agent) => (isOurs() ? call().updateAgent(next) : void (agent = next)),
        say: (text: string, how?: { audio?: unknown; addToChatCtx?: boolean }) => {
          if (isOurs() && !how?.audio) call().unsaid.check(this, call().current);
          if (isOurs()) call().say(text, how);
          return played();
        },
        _roomIO: nothing,
        generateReply: (prompt?: Prompt) => (isOurs() && call().receivers?.onPrompt(prompt), played()),
        interrupt: () => Object.assign(Promise.resolve(), { await: Promise.resolve() }),
        waitForIdle: async () => nothing,
        waitForIdleAndHold: async (action: (activity: object) => unknown) => action(nothing),
        commitUserTurn: () => {},
        clearUserTurn: () => {},
        shutdown: () => {},
        close: async () => {},
      } satisfies Partial<Session> & Namespace);
    }
  };
}

/** A warm transfer that dials nobody: the colleague answers, and the briefing is noted. */
function offlineTransfers(workflows: Namespace | undefined, call: () => Call, setUp: SetUp): Namespace {
  const create = workflows?.createWarmTransferTask as ((options?: Options) => Task) | undefined;
  if (!create) return {};
  const createWarmTransferTask = (options?: Options): Task => {
    // The task builds a native audio source for its hold music, which is never played.
    const task = setUp(() => create(withoutPluginTools(options)));
    const run = async (): Promise<object> => {
      call().briefing = String(task.instructions);
      return { humanAgentIdentity: 'human-agent-sip' };
    };
    return Object.assign(task, { run });
  };
  const WarmTransferTask = new Proxy(workflows!.WarmTransferTask as Class, {
    construct: (_, [options]) => createWarmTransferTask(options),
  });
  return { createWarmTransferTask, WarmTransferTask };
}

/** The SDK keeps its logger in globals, and those that can be listed are cleared before each run. */
function silence(sdk: Sdk): void {
  sdk.initializeLogger({ pretty: false, level: 'silent' });
  for (const key of Object.getOwnPropertySymbols(globalThis))
    if (key.description?.startsWith('@livekit/agents')) Reflect.defineProperty(globalThis, key, { enumerable: false });
}

/** The SDK as the agent gets it: its own classes and tools, with all that reaches outside replaced by `nothing`. */
export function offlineSdk(namespace: Namespace, call: () => Call, nothing: Namespace, setUp: SetUp): Namespace {
  const sdk = namespace as unknown as Sdk;
  const { Agent, AgentTask, AgentSession } = sdk.voice;
  silence(sdk);
  // A model that is named by a string is built inside the SDK.
  for (const model of Object.values(namespace.inference ?? {}) as Namespace[])
    if (model?.fromModelString) model.fromModelString = () => nothing;
  if (AgentTask) {
    AgentTask.prototype.run = function (this: Task) {
      return call().runTask(this);
    };
  }
  const swaps = {
    Agent: watchedAgent(Agent, call),
    AgentTask: AgentTask && watchedAgent(AgentTask, call),
    AgentSession: offlineSession(AgentSession, call, nothing),
    ...offlineTransfers(namespace.workflows as Namespace | undefined, call, setUp),
  };
  const inside = (name: string): Namespace => ({
    ...swaps,
    ...Object.fromEntries((OUTSIDE[name] ?? []).map((member) => [member, nothing])),
  });
  const parts = ['voice', 'llm', 'stt', 'tts', 'workflows', 'beta'];
  return withExports(namespace, {
    ...inside(''),
    ...Object.fromEntries(parts.map((name) => [name, withExports(namespace[name], inside(name))])),
  });
}
