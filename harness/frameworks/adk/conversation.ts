import { isObject } from '../../json/values.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { overriding } from '../shared/overriding.js';
import { GREETING, Talk } from '../shared/talk.js';
import { needsModel, receivedOf, scripted, textIn, type Request } from './model.js';
import type { Content, Context, Sdk } from './sdk.js';
import { textOf, type Session } from './session.js';

export const CALL_ID = 'call_1';

const fromUser = (text: string): Content => ({ role: 'user', parts: [{ text }] });

/** A result as ADK gives it to a model. */
function responseOf(result: unknown): object {
  if (Array.isArray(result)) return { results: result };
  return isObject(result) ? result : { result };
}

/** The session's events, from which ADK builds each agent's request. */
export class Conversation extends Talk {
  constructor(
    host: Host,
    private readonly sdk: Sdk,
    /** The customer's session. */
    private readonly own: Session,
    /** The message with which the app started a turn as it loaded. */
    private readonly opening: Content | undefined,
  ) {
    super(host);
    if (opening && !host.wantsReceiver) this.greeting = textIn(opening);
  }

  /** The message that an agent's code is given as the user's. */
  messageIn({ message }: Session): Content {
    return message ?? this.opening ?? fromUser(GREETING);
  }

  /** Adds a call, which is in the session while its tool runs. Gives the function that adds its result. */
  calling(session: Session, name: string, args: JsonObject): (result: unknown, actions: object) => void {
    const author = session.agent?.name;
    const functionCall = { id: CALL_ID, name, args };
    const id = `adk-${session.events.length}`;
    this.add(session, author, { role: 'model', parts: [{ functionCall }] });
    return (result, actions) => {
      // Every call has the same id while it runs, and ADK pairs those in the history by theirs.
      functionCall.id = id;
      const response = responseOf(result);
      this.returned(textOf(response) ?? '');
      this.add(session, author, { role: 'user', parts: [{ functionResponse: { id, name, response } }] }, actions);
    };
  }

  /** What code answers in place of a model. In an `AgentTool`'s session, that goes to the caller and is not speech. */
  answer(session: Session, content: Content | undefined): void {
    if (session === this.own) for (const { text } of content?.parts ?? []) if (text) this.host.context.send(text);
  }

  /** Runs the agent that a route to `to` starts, as far as its first answer. */
  async receive(to: string, session: Session, { invocationContext, actions }: Context): Promise<void> {
    const { agent } = invocationContext;
    let request: Request | undefined;
    const run = async (): Promise<void> => {
      for await (const event of agent.runAsyncImpl(invocationContext)) {
        if (event.errorMessage) throw new Error(event.errorMessage);
        Object.assign(actions.stateDelta, event.actions.stateDelta);
        if (!event.content || event.isCompacted) continue;
        // A model callback answered in place of the model.
        if (!request) this.answer(session, event.content);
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
    if (agent.requestProcessors?.some(({ compactors }) => compactors?.some(needsModel)))
      this.skip([`the summarizer of ${agent.name}`]);
    if (request) this.host.receive(receivedOf(to, request));
  }

  protected heard(text: string): void {
    this.add(this.own, 'user', (this.own.message = fromUser(text)));
  }

  protected said(text: string): void {
    this.add(this.own, this.own.agent?.name, { role: 'model', parts: [{ text }] });
  }

  private add({ events }: Session, author: string | undefined, content: Content, actions?: object): void {
    // An id that ADK draws shifts the random values that a tool draws next. Only a receiver's fixtures allow for that.
    const isDrawn = this.host.wantsReceiver && events === this.own.events && !content.parts?.[0]?.functionCall;
    const id = isDrawn ? undefined : `event-${events.length + 1}`;
    events.push(
      this.sdk.createEvent({ id, invocationId: 'invocation-1', author, content, ...(actions && { actions }) }),
    );
  }
}
