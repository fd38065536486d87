import { listOf } from '../../json/lists.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { parseArguments } from '../shared/schema.js';
import type { State } from '../shared/suppose.js';
import { CALL_ID, Conversation } from './conversation.js';
import { firstAnswer, type Agent, type Context, type Runner, type Sdk, type Tool, type Toolset } from './sdk.js';
import { CallState } from './state.js';
import type { Start } from './watch.js';

/** The runner gives a tool the artifacts of its own session, by a class that ADK does not export. */
function scoped(service: object, ids: object): object {
  const get =
    (own: object, method: string | symbol) =>
    (request: string | object | undefined): unknown =>
      Reflect.get(own, method).call(own, {
        ...ids,
        ...(typeof request === 'string' ? { filename: request } : request),
      });
  return new Proxy(service, { get });
}

/** A tool may ask the service for its own session, whose events no run saves there. */
function withEvents(service: Runner['sessionService'], session: { id: string; events: object[] }): object {
  const getSession: typeof service.getSession = async (ids) => {
    const saved = await service.getSession(ids);
    return ids.sessionId === session.id ? { state: {}, ...session, ...saved, events: [...session.events] } : saved;
  };
  return new Proxy(service, {
    get(own, key) {
      const member: unknown = key === 'getSession' ? getSession : Reflect.get(own, key);
      return typeof member === 'function' ? member.bind(own) : member;
    },
  });
}

/** What the runner does round the model's calls. */
export class Turn {
  active: Agent | undefined;
  readonly conversation: Conversation;
  private readonly lastIn = new Map<Agent, Agent>();

  constructor(
    private readonly sdk: Sdk,
    private readonly host: Host,
    private readonly runner: Runner,
    private readonly start: Partial<Start>,
  ) {
    this.conversation = new Conversation(host, sdk, start.newMessage);
  }

  /** A context whose session holds `state`. */
  context(agent: Agent | undefined, state: State, options: object = {}): Context {
    const { sdk, runner } = this;
    const { events, message } = this.conversation.seenBy(agent);
    const { appName, artifactService: files, memoryService, sessionService, pluginManager } = runner;
    const [userId, id] = [this.start.userId ?? 'user-1', this.start.sessionId ?? 'session-1'].map(this.host.idOf) as [
      string,
      string,
    ];
    const session = { id, appName, userId, state, events, lastUpdateTime: Date.now() };
    const invocationContext = new sdk.InvocationContext({
      invocationId: this.host.idOf('invocation-1'),
      agent: agent ?? runner.agent,
      session,
      userContent: message,
      artifactService: files && scoped(files, { appName, userId, sessionId: id }),
      memoryService,
      sessionService: withEvents(sessionService, session),
      pluginManager,
    });
    return new (sdk.Context ?? sdk.ToolContext)({ invocationContext, functionCallId: CALL_ID, ...options });
  }

  /** The session, for code that may only read it. */
  view(): State {
    return new CallState(this.host).values;
  }

  /** A tool that agents share runs as the active agent's, with its callbacks. */
  ownerOf(entry: Tool | Toolset): Agent | undefined {
    return this.active?.tools?.includes(entry) ? this.active : undefined;
  }

  /** The agents whose models may be making calls now. The steps of a workflow follow each other with no transfer. */
  due(): Agent[] {
    const within = (agent: Agent): Agent[] => (agent.tools ? [agent] : agent.subAgents.flatMap(within));
    const outermost = (agent: Agent): Agent =>
      agent.parentAgent && !agent.parentAgent.tools ? outermost(agent.parentAgent) : agent;
    return [...this.lastIn.values()].map(outermost).flatMap(within);
  }

  /** Makes an agent the active one. Its `beforeAgentCallback` often loads the session, and may answer the customer. */
  async enter(agent: Agent | undefined): Promise<void> {
    if (!agent || agent === this.active) return;
    // The agent of an `AgentTool` has a tree of its own, and its caller was only waiting for it.
    const resumes = this.lastIn.get(agent.rootAgent) === agent;
    this.lastIn.set(agent.rootAgent, (this.active = agent));
    this.conversation.entered(agent);
    if (resumes) return;
    const answer = await this.saving(agent, {}, async (callbackContext) => {
      const fromPlugin = await this.runner.pluginManager.runBeforeAgentCallback({ agent, callbackContext });
      return fromPlugin ?? firstAnswer(agent.beforeAgentCallback, callbackContext);
    });
    for (const { text } of listOf((answer as { parts?: { text?: string }[] } | undefined)?.parts))
      if (text) this.host.context.send(text);
  }

  async call(agent: Agent | undefined, tool: Tool, args: JsonObject): Promise<unknown> {
    this.conversation.voice(args);
    await this.enter(agent);
    const answer = this.conversation.calling(agent, tool.name, args);
    const attempt = (toolConfirmation?: object): Promise<[unknown, Context['actions']]> =>
      this.saving(agent, { toolConfirmation }, async (context) => [
        await this.run(agent, tool, args, context),
        context.actions,
      ]);
    let [result, actions] = await attempt();
    // A person's approval counts as given, and ADK then calls the tool again.
    const request = actions.requestedToolConfirmations[CALL_ID];
    if (request) [result, actions] = await attempt({ ...request, confirmed: true });
    answer(result, actions);
    if (agent && actions.transferToAgent) {
      const receiver = agent.rootAgent.findAgent(actions.transferToAgent);
      if (!receiver) throw new Error(`there is no agent "${actions.transferToAgent}" to transfer to`);
      await this.enter(receiver);
      await this.receive(receiver.name, receiver);
    }
    this.conversation.close();
    return result;
  }

  /** A workflow has no model, so its first step is the receiver. */
  private async receive(to: string, agent: Agent | undefined): Promise<void> {
    if (!this.host.wantsReceiver || !agent) return;
    await this.enter(agent);
    if (!agent.tools) return this.receive(to, agent.subAgents[0]);
    await this.saving(agent, {}, (context) => this.conversation.receive(to, agent, context));
  }

  /** An `AgentTool` needs a model for its answer. Its arguments are what its agent is told. */
  private async delegate(tool: Tool, args: JsonObject, context: Context): Promise<JsonObject> {
    if (tool.agent) this.conversation.assign(tool.agent, this.active, args);
    if (this.host.wantsReceiver && tool.agent) {
      await this.conversation.delegate(tool, tool.agent, args, context);
      this.lastIn.set(tool.agent.rootAgent, tool.agent);
    }
    return args;
  }

  private saving<T>(agent: Agent | undefined, options: object, action: (context: Context) => Promise<T>): Promise<T> {
    const state = new CallState(this.host);
    const eventActions = Object.assign(this.sdk.createEventActions(), { stateDelta: state.delta });
    const context = this.context(agent, state.values, { ...options, eventActions });
    return state.keep(context, () => action(context));
  }

  private async run(agent: Agent | undefined, tool: Tool, args: JsonObject, context: Context): Promise<unknown> {
    const plugins = this.runner.pluginManager;
    const [forPlugins, forAgent] = [
      { tool, toolArgs: args, toolContext: context },
      { tool, args, context },
    ];
    let result =
      (await plugins.runBeforeToolCallback(forPlugins)) ?? (await firstAnswer(agent?.beforeToolCallback, forAgent));
    const isDelegate = Symbol.for('google.adk.agentTool') in tool;
    result ??= await (isDelegate ? this.delegate(tool, args, context) : execute(tool, args, context)).catch(
      async (error: unknown) => {
        return (await plugins.runOnToolErrorCallback({ ...forPlugins, error })) ?? Promise.reject(error);
      },
    );
    const altered = await plugins.runAfterToolCallback({ ...forPlugins, result });
    return altered ?? (await firstAnswer(agent?.afterToolCallback, { ...forAgent, response: result })) ?? result;
  }
}

/** A `FunctionTool` throws a new error in place of the tool's own, which alone knows its line. */
async function execute(tool: Tool, args: JsonObject, toolContext: Context): Promise<unknown> {
  const original = tool.execute;
  if (!original) return tool.runAsync({ args, toolContext });
  let outcome: Promise<unknown> | undefined;
  tool.execute = (...given) => (outcome = (async () => original.apply(tool, given))());
  try {
    return await tool.runAsync({ args, toolContext });
  } catch (error) {
    await (outcome ?? parseArguments(tool.parameters, args));
    throw error;
  } finally {
    tool.execute = original;
  }
}
