import { isObject } from '../../json/values.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { overriding } from '../shared/overriding.js';
import { Talk } from '../shared/talk.js';
import { needsModel, receivedOf, scripted, type Request } from './model.js';
import type { Agent, Content, Context, Sdk, Tool } from './sdk.js';

/** The session's events, from which ADK builds each agent's request. */
export class Conversation extends Talk {
  /** The customer's last message. */
  message: Content | undefined;
  /** The agents behind an `AgentTool`, whose events are in sessions of their own. */
  private readonly delegates = new Set<Agent>();
  private sessionService: object | undefined;
  private speaker: string | undefined;

  constructor(
    host: Host,
    private readonly sdk: Sdk,
    private readonly events: object[],
  ) {
    super(host);
  }

  /** Notes which agent now answers the customer. */
  entered(agent: Agent): void {
    if (!this.delegates.has(agent.rootAgent)) this.speaker = agent.name;
  }

  called(agent: Agent | undefined, name: string, args: JsonObject, result: unknown): void {
    const response = isObject(result) ? result : { result };
    this.returned(JSON.stringify(response));
    if (agent && this.delegates.has(agent.rootAgent)) return;
    const [author, id] = [agent?.name ?? this.speaker, `adk-${this.events.length}`];
    this.add(author, { role: 'model', parts: [{ functionCall: { id, name, args } }] });
    this.add(author, { role: 'user', parts: [{ functionResponse: { id, name, response } }] });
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
    this.delegates.add(agent.rootAgent);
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
    this.add('user', (this.message = { role: 'user', parts: [{ text }] }));
  }

  protected said(text: string): void {
    this.add(this.speaker, { role: 'model', parts: [{ text }] });
  }

  private add(author: string | undefined, content: Content): void {
    this.events.push(this.sdk.createEvent({ invocationId: 'invocation-1', author, content }));
  }

  private report(to: string, agent: Agent, request: Request | undefined): void {
    if (agent.requestProcessors?.some(({ compactors }) => compactors?.some(needsModel)))
      this.skip([`the summarizer of ${agent.name}`]);
    if (request) this.host.receive(receivedOf(to, request));
  }
}
