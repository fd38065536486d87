import { isObject } from '../../json/values.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { overriding } from '../shared/overriding.js';
import { GREETING, Talk } from '../shared/talk.js';
import { needsModel, receivedOf, scripted, textIn, type Request } from './model.js';
import type { Agent, Content, Context, Sdk, Tool } from './sdk.js';
import { textOf } from './state.js';

export const CALL_ID = 'call_1';

/** What a session holds of the conversation. */
interface Log {
  events: object[];
  /** The message that started this turn. */
  message?: Content;
}

const fromUser = (text: string): Content => ({ role: 'user', parts: [{ text }] });

/** A result as ADK gives it to a model. */
function responseOf(result: unknown): object {
  if (Array.isArray(result)) return { results: result };
  return isObject(result) ? result : { result };
}

/** The session's events, from which ADK builds each agent's request. */
export class Conversation extends Talk {
  private readonly own: Log = { events: [] };
  /** The agents behind an `AgentTool`, whose events are in sessions of their own. */
  private readonly delegates = new Map<Agent, Log>();
  private sessionService: object | undefined;
  private speaker: string | undefined;

  constructor(
    host: Host,
    private readonly sdk: Sdk,
    /** The message with which the app started a turn as it loaded. */
    private readonly opening: Content | undefined,
  ) {
    super(host);
    if (opening && !host.wantsReceiver) this.greeting = textIn(opening);
  }

  /** The events and the message that an agent's code can read. */
  seenBy(agent: Agent | undefined): Required<Log> {
    const { events, message = this.opening ?? fromUser(GREETING) } = this.logOf(agent);
    return { events, message };
  }

  /** Gives an `AgentTool`'s agent its own session, which holds its requests and none of the customer's words. */
  assign(agent: Agent, caller: Agent | undefined, args?: JsonObject): void {
    if (agent.rootAgent === caller?.rootAgent) return;
    const log = this.delegates.get(agent.rootAgent) ?? { events: [] };
    this.delegates.set(agent.rootAgent, log);
    if (!args) return;
    log.message = fromUser(agent.inputSchema ? JSON.stringify(args) : String(args.request ?? GREETING));
    this.add(log, 'user', log.message);
  }

  /** Notes which agent now answers the customer. */
  entered(agent: Agent): void {
    if (!this.delegates.has(agent.rootAgent)) this.speaker = agent.name;
  }

  /** Adds a call, which is in the session while its tool runs. Gives the function that adds its result. */
  calling(agent: Agent | undefined, name: string, args: JsonObject): (result: unknown, actions: object) => void {
    const [log, author] = [this.logOf(agent), agent?.name ?? this.speaker];
    const functionCall = { id: CALL_ID, name, args };
    const id = `adk-${log.events.length}`;
    this.add(log, author, { role: 'model', parts: [{ functionCall }] });
    return (result, actions) => {
      // Every call has the same id while it runs, and ADK pairs those in the history by theirs.
      functionCall.id = id;
      const response = responseOf(result);
      this.returned(textOf(response) ?? '');
      this.add(log, author, { role: 'user', parts: [{ functionResponse: { id, name, response } }] }, actions);
    };
  }

  /** Runs the agent that a transfer to `to` starts, as far as its first answer. */
  async receive(to: string, agent: Agent, { invocationContext, actions }: Context): Promise<void> {
    let request: Request | undefined;
    const run = async (): Promise<void> => {
      for await (const event of agent.runAsyncImpl(invocationContext)) {
        if (event.errorMessage) throw new Error(event.errorMessage);
        Object.assign(actions.stateDelta, event.actions.stateDelta);
        if (!event.content || event.isCompacted) continue;
        // A model callback answered in place of the model.
        if (!request) for (const { text } of event.content.parts ?? []) if (text) this.host.context.send(text);
        return;
      }
    };
    const unanswered = { runAfterModelCallback: async () => undefined };
    await scripted(
      this.sdk,
      agent,
      (seen) => (request ??= seen),
      () => overriding(invocationContext.pluginManager, unanswered, run),
    );
    this.report(to, agent, request);
  }

  /** Runs an `AgentTool` as far as its first answer. */
  async delegate(tool: Tool, agent: Agent, args: JsonObject, toolContext: Context): Promise<void> {
    const ending = new AbortController();
    let request: Request | undefined;
    // A workflow's later steps would need the first one's answer.
    const see = (seen: Request): unknown => (request ? ending.abort() : (request = seen));
    // The app's own service may be a database.
    const sessionService = (this.sessionService ??= new this.sdk.InMemorySessionService());
    Object.assign(toolContext, { abortSignal: ending.signal });
    Object.assign(toolContext.invocationContext, { sessionService });
    await scripted(this.sdk, agent, see, () => tool.runAsync({ args, toolContext }));
    this.report(agent.name, agent, request);
  }

  protected heard(text: string): void {
    this.add(this.own, 'user', (this.own.message = fromUser(text)));
  }

  protected said(text: string): void {
    this.add(this.own, this.speaker, { role: 'model', parts: [{ text }] });
  }

  private logOf(agent: Agent | undefined): Log {
    return (agent && this.delegates.get(agent.rootAgent)) ?? this.own;
  }

  private add({ events }: Log, author: string | undefined, content: Content, actions?: object): void {
    // An id that ADK draws shifts the random values that a tool draws next. Only a receiver's fixtures allow for that.
    const isDrawn = this.host.wantsReceiver && events === this.own.events && !content.parts?.[0]?.functionCall;
    const id = isDrawn ? undefined : `event-${events.length + 1}`;
    events.push(
      this.sdk.createEvent({ id, invocationId: 'invocation-1', author, content, ...(actions && { actions }) }),
    );
  }

  private report(to: string, agent: Agent, request: Request | undefined): void {
    if (agent.requestProcessors?.some(({ compactors }) => compactors?.some(needsModel)))
      this.skip([`the summarizer of ${agent.name}`]);
    if (request) this.host.receive(receivedOf(to, request));
  }
}
