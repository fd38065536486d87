import type { Step } from '../../model/contract.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { isSmallTalk } from '../../text/small-talk.js';
import { parseArguments } from '../shared/schema.js';
import type { State } from '../shared/suppose.js';
import { CALL_ID, Conversation } from './conversation.js';
import { Delegates, isWithin } from './delegates.js';
import { modelName } from './model.js';
import { firstAnswer, isAgent, isAgentTool } from './sdk.js';
import type { Agent, Content, Context, Runner, Sdk, SessionService, Tool, Toolset } from './sdk.js';
import { isTemporary, Session, type Delegation } from './session.js';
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

/** The app's session service, as the agent's code sees it. It may ask for its own session, whose events no run saves. */
function serviceFor(
  service: SessionService,
  session: { id: string; appName: string; events: object[] },
  delegates: Delegates,
): object {
  const getSession = async (ids: { sessionId: string; appName?: string }): Promise<object | undefined> => {
    const saved = await (delegates.owns(ids.appName) ? delegates.service : service).getSession(ids);
    const isOwn = ids.sessionId === session.id && (ids.appName === session.appName || !delegates.owns(ids.appName));
    return isOwn ? { state: {}, ...session, ...saved, events: [...session.events] } : saved;
  };
  return new Proxy(service, {
    get(own, key) {
      const member: unknown = key === 'getSession' ? getSession : Reflect.get(own, key);
      if (typeof member !== 'function' || key === 'getSession') return member;
      return (request?: { appName?: string; session?: { appName?: string } }, ...rest: unknown[]): unknown => {
        const keeper = delegates.owns((request?.session ?? request)?.appName) ? delegates.service : own;
        return (Reflect.get(keeper, key) ?? member).call(keeper, request, ...rest);
      };
    },
  });
}

/** What the runner does round the model's calls. */
export class Turn {
  readonly delegates: Delegates;
  private readonly conversation: Conversation;
  /** The customer's session. */
  private readonly own: Session;
  /** The session of the innermost `AgentTool` that is under way, or else the customer's. */
  private session: Session;
  /** The call of an `AgentTool` that this step has started. */
  private started: Delegation | undefined;
  /** The first invocation, whose `beforeAgentCallback` ran before any step, has had its turn. */
  private hasBegun = false;
  /** The temporary keys that tools wrote in this turn. What `beforeAgentCallback` writes, it writes again each turn. */
  private readonly temporary = new Set<string>();

  constructor(
    private readonly sdk: Sdk,
    private readonly host: Host,
    private readonly runner: Runner,
    private readonly start: Partial<Start>,
  ) {
    this.session = this.own = new Session(host);
    this.conversation = new Conversation(host, sdk, this.own, start.newMessage);
    this.delegates = new Delegates(sdk, runner);
  }

  get active(): Agent | undefined {
    return this.session.agent;
  }

  /** A context whose session holds `state`. */
  context(agent: Agent | undefined, state: State, options: object = {}): Context {
    const { sdk, runner, host, start } = this;
    const { invocation } = this.session.delegation ?? {};
    const { artifactService: files, memoryService, pluginManager } = runner;
    const [userId, id] = [host.idOf(start.userId ?? 'user-1'), host.idOf(start.sessionId ?? 'session-1')];
    const { appName } = invocation?.session ?? runner;
    const session = { id, appName, userId, state, events: this.session.events, lastUpdateTime: Date.now() };
    const invocationContext = new sdk.InvocationContext({
      artifactService: files && scoped(files, { appName, userId, sessionId: id }),
      memoryService,
      pluginManager,
      ...invocation,
      invocationId: host.idOf('invocation-1'),
      agent: agent ?? runner.agent,
      session,
      userContent: this.conversation.messageIn(this.session),
      sessionService: serviceFor(runner.sessionService, session, this.delegates),
    });
    return new (sdk.Context ?? sdk.ToolContext)({ invocationContext, functionCallId: CALL_ID, ...options });
  }

  /** An agent's session, for code that may only read it. */
  view(agent: Agent | undefined): State {
    return new CallState(this.host, (agent && this.sessionOf(agent)) ?? this.session).values;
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
    return this.session.chain().flatMap(({ agent }) => (agent ? within(outermost(agent)) : []));
  }

  /**
   * Makes an agent the active one. Its `beforeAgentCallback` often loads the session, and may answer in its place, which
   * this gives. ADK never calls a plugin's.
   */
  async enter(agent: Agent | undefined): Promise<Content | undefined> {
    if (!agent || agent === this.active) return undefined;
    this.session.agent = agent;
    const answer = (await this.saving(agent, {}, (context) => firstAnswer(agent.beforeAgentCallback, context))) as
      Content | undefined;
    this.conversation.answer(this.session, answer);
    return answer;
  }

  /** Takes a step that calls no tool. What it sets is a write of the active agent's. */
  async take(step: Step, proceed: () => void): Promise<void> {
    // A probe's messages only lengthen the conversation.
    const startsTurn = 'customer' in step && step.customer !== '' && !isSmallTalk(step.customer);
    const isInvoked = startsTurn && (await this.endTurn()) && this.hasBegun;
    this.hasBegun ||= startsTurn;
    proceed();
    for (const name of 'set' in step ? Object.keys(step.set) : []) {
      const key = Object.hasOwn(this.host.context.state, name) ? name : name.split('.')[0]!;
      for (const session of this.session.chain()) session.accept(key);
    }
    this.conversation.take(step);
    if (!isInvoked) return;
    const { agent } = this.own;
    this.own.agent = undefined;
    await this.enter(agent);
  }

  async call(agent: Agent | undefined, tool: Tool, args: JsonObject): Promise<unknown> {
    this.hasBegun = true;
    this.conversation.voice(args);
    await (agent ? this.reach(agent) : this.returnTo(this.own));
    const answer = this.conversation.calling(this.session, tool.name, args);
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
    if (this.session === this.own)
      for (const key of Object.keys(actions.stateDelta).filter(isTemporary)) this.temporary.add(key);
    if (agent && actions.transferToAgent) {
      this.started = undefined;
      const receiver = agent.rootAgent.findAgent(actions.transferToAgent);
      if (!receiver) throw new Error(`there is no agent "${actions.transferToAgent}" to transfer to`);
      await this.enter(receiver);
      await this.receive(receiver.name, receiver);
    }
    if (this.started && (await this.descend(this.started))) await this.receive(tool.name, this.active);
    this.conversation.close();
    return result;
  }

  /** The session in which an agent is at work, or could be with no further call of an `AgentTool`. */
  private sessionOf(agent: Agent): Session | undefined {
    return this.session
      .chain()
      .find(
        ({ agent: active, delegation }) =>
          active === agent ||
          (delegation ? isWithin(delegation.agent, agent) : this.delegates.waysTo(agent).length === 0),
      );
  }

  /** Comes to an agent. Each `AgentTool` on the way that the journey does not call is called now. */
  private async reach(agent: Agent): Promise<void> {
    if (!this.sessionOf(agent)) {
      const ways = this.delegates.waysTo(agent);
      const way =
        ways.find(({ caller }) => caller === this.active) ??
        ways.find(({ caller }) => this.sessionOf(caller)) ??
        ways[0]!;
      const [{ caller, tool }, args] = [way, this.delegates.argsFor(way)];
      await this.reach(caller);
      // The arguments may be made up, so the caller's callbacks are not to blame if they fail or refuse.
      await this.saving(caller, {}, (context) => this.run(caller, tool, args, context)).catch(() => {});
      if (!this.started) await this.saving(caller, {}, (context) => this.delegate(tool, args, context));
      if (this.started) await this.descend(this.started);
    }
    await this.returnTo(this.sessionOf(agent) ?? this.session);
    await this.enter(agent);
  }

  /** Goes on in an `AgentTool`'s session. Says whether its agent goes to work, which a callback may prevent. */
  private async descend(delegation: Delegation): Promise<boolean> {
    this.started = undefined;
    this.session = new Session(this.host, delegation);
    return !(await this.enter(delegation.invocation.agent));
  }

  private async returnTo(session: Session): Promise<void> {
    for (; this.session !== session; this.session = this.session.delegation!.caller)
      await this.delegates.end(this.session);
  }

  /** The customer speaks again, and this says whether another invocation starts. In a live conversation none does. */
  private async endTurn(): Promise<boolean> {
    await this.returnTo(this.own);
    if (this.start.isLive ?? /live|native-audio/.test(modelName(this.active))) return false;
    for (const key of this.temporary) this.own.expire(key);
    this.temporary.clear();
    await this.delegates.detach();
    return true;
  }

  /** A workflow has no model, so its first step is the receiver. */
  private async receive(to: string, agent: Agent | undefined): Promise<void> {
    if (!this.host.wantsReceiver || !agent) return;
    await this.enter(agent);
    if (!agent.tools) return this.receive(to, agent.subAgents[0]);
    await this.saving(agent, {}, (context) => this.conversation.receive(to, this.session, context));
  }

  /** An `AgentTool` needs a model for its answer. Its arguments are what its agent is told. */
  private async delegate(tool: Tool, args: JsonObject, { actions }: Context): Promise<JsonObject> {
    const { agent } = tool;
    if (!agent || !isAgent(agent)) return args;
    // To copy the session is not to read its keys.
    const context = this.context(this.active, this.session.copy(), { eventActions: actions });
    const invocation = await this.delegates.start(tool, agent, args, context);
    // An agent that has the name of its caller's app is given that app's session.
    if (invocation && agent.name === context.invocationContext.session.appName)
      invocation.session.state = this.session.copy(this.session.keys().filter((key) => !isTemporary(key)));
    this.started = invocation && { caller: this.session, agent, invocation };
    return args;
  }

  private saving<T>(agent: Agent | undefined, options: object, action: (context: Context) => Promise<T>): Promise<T> {
    const state = new CallState(this.host, this.session);
    const eventActions = Object.assign(this.sdk.createEventActions(), { stateDelta: state.delta });
    const context = this.context(agent, state.values, { ...options, eventActions });
    return state.keep(context, () => action(context));
  }

  private async run(agent: Agent | undefined, tool: Tool, args: JsonObject, context: Context): Promise<unknown> {
    const plugins = context.invocationContext.pluginManager;
    const [forPlugins, forAgent] = [
      { tool, toolArgs: args, toolContext: context },
      { tool, args, context },
    ];
    let result =
      (await plugins.runBeforeToolCallback(forPlugins)) ?? (await firstAnswer(agent?.beforeToolCallback, forAgent));
    result ??= await (isAgentTool(tool) ? this.delegate(tool, args, context) : execute(tool, args, context)).catch(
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
