import type { JsonObject } from '../../model/json.js';
import { overriding } from '../shared/overriding.js';
import { GREETING, REPLY } from '../shared/talk.js';
import type { Agent, Context, Invocation, Runner, Sdk, SessionService, Tool } from './sdk.js';
import { isTemporary, type Session } from './session.js';

/** An `AgentTool`, as one agent offers it. */
export interface Way {
  caller: Agent;
  tool: Tool;
  agent: Agent;
}

export const isWithin = (top: Agent, agent: Agent): boolean => top.findAgent(agent.name) === agent;

const treeOf = (agent: Agent): Agent[] => [agent, ...agent.subAgents.flatMap(treeOf)];

/** The agents behind an `AgentTool`. ADK's own tool, runner and session service decide what each is given. */
export class Delegates {
  /** Keeps their sessions, since the app's own service may be a database. */
  readonly service: SessionService;
  private readonly ways: Way[] = [];
  private readonly lastArgs = new Map<Tool, JsonObject>();
  private readonly called = new Map<Agent, Invocation['session']>();

  constructor(
    private readonly sdk: Sdk,
    private readonly runner: Runner,
  ) {
    const { InMemorySessionService } = sdk;
    const isInMemory: boolean = runner.sessionService instanceof InMemorySessionService;
    this.service = isInMemory ? runner.sessionService : new InMemorySessionService();
  }

  add(way: Way): void {
    this.ways.push(way);
  }

  /** ADK files such an agent's session under the agent's name, in place of the app's. */
  owns(appName: unknown): boolean {
    return this.ways.some(({ agent }) => agent.name === appName);
  }

  /** The tools through which an agent is reached, unless it answers the customer itself. */
  waysTo(agent: Agent): Way[] {
    if (agent.rootAgent === this.runner.agent.rootAgent) return [];
    return this.ways.filter((way) => isWithin(way.agent, agent) && way.caller.rootAgent !== agent.rootAgent);
  }

  /** The arguments of a call that the journey leaves out. */
  argsFor({ tool, agent }: Way): JsonObject {
    return this.lastArgs.get(tool) ?? (agent.inputSchema ? {} : { request: GREETING });
  }

  /** Runs the tool as far as its agent, whose work is the journey's next steps. */
  async start(tool: Tool, agent: Agent, args: JsonObject, toolContext: Context): Promise<Invocation | undefined> {
    let started: Invocation | undefined;
    async function* runAsync(invocation: Invocation): AsyncGenerator<never> {
      started ??= invocation;
      yield* [];
    }
    const call = (): Promise<unknown> =>
      tool.runAsync({ args: agent.inputSchema ? args : { request: GREETING, ...args }, toolContext });
    // The runner may resume any agent of the tree, and it closes their toolsets.
    await treeOf(agent).reduce((inner, one) => () => overriding(one, { runAsync, tools: [] }, inner), call)();
    this.lastArgs.set(tool, args);
    if (started) this.called.set(agent, started.session);
    return started;
  }

  /** Ends a call, and saves what it added to its session. */
  async end(session: Session): Promise<void> {
    const { createEvent, createEventActions } = this.sdk;
    const { sessionService, session: saved, invocationId } = session.delegation!.invocation;
    const answer = createEvent({
      id: `event-${session.events.length + 1}`,
      invocationId,
      author: session.agent?.name,
      content: { role: 'model', parts: [{ text: REPLY }] },
      actions: createEventActions({
        stateDelta: session.copy([...session.written].filter((key) => !isTemporary(key))),
      }),
    });
    // The answer has every write, as a replay's edits left it.
    const added = session.events.slice(saved.events.length).map((one) => ({ ...one, actions: createEventActions() }));
    for (const event of [...added, answer]) await sessionService.appendEvent({ session: saved, event });
  }

  /** ADK loads the customer's session afresh for each turn, so it then shares no object with these. */
  async detach(): Promise<void> {
    for (const { appName, userId, id } of this.called.values()) {
      const session = await this.service.getSession({ appName, userId, sessionId: id });
      if (!session) continue;
      const last = session.events.at(-1)!;
      const event = { ...last, actions: this.sdk.createEventActions({ stateDelta: session.state }) };
      await this.service.appendEvent({ session, event });
    }
    this.called.clear();
  }
}
