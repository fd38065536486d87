import { listOf } from '../../json/lists.js';
import { isObject } from '../../json/values.js';
import type { Step } from '../../model/contract.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { Conversation } from './conversation.js';
import { callTool, configFor, pauseIn, type Progress, type Settings, type ToolCall } from './invoke.js';
import { withoutModel } from './models.js';
import { rootOf, type Level, type Place } from './places.js';
import { saidIn, textOf } from './prompt.js';
import { Receivers, type Target } from './receiver.js';
import { edgesFrom, targetsOf, type Route } from './route.js';
import { isCommand, isMessage, PARENT, type Message, type Sdk, type Update } from './sdk.js';
import { GraphState, type Snapshot } from './state.js';

interface Task extends Progress {
  place: Place;
  call: ToolCall;
}

/** The words in a message that a node adds for the customer. */
const spokenIn = (message: unknown): string[] =>
  saidIn(message).flatMap(({ role, text }) => (role === 'assistant' ? [text] : []));

const targetsIn = (goto: unknown): Target[] =>
  listOf(goto as string | Target).map((target) => (typeof target === 'string' ? { node: target } : target));

const messagesIn = (update: Update): unknown[] => update.flatMap(([key, value]) => (key === 'messages' ? value : []));

/** One conversation with a graph, in which a journey chooses each tool and node. */
export class Thread {
  /** The task that waits at an `interrupt`. */
  paused: Task | undefined;
  /** Present if the contract's package is what a receiver is given. */
  readonly receivers: Receivers | undefined;
  private readonly conversation: Conversation;
  private readonly state: GraphState;
  private readonly store: object | undefined;
  private count = 0;

  constructor(
    private readonly host: Host,
    places: Place[],
    private readonly route: Route,
    private readonly sdk: Sdk,
  ) {
    this.store = sdk.InMemoryStore && new sdk.InMemoryStore();
    this.state = new GraphState(host);
    const levels = places.map(({ level }) => level);
    for (const level of levels) if (level?.parent) levels.push(level.parent.level);
    for (const graph of new Set(levels.flatMap((level) => level?.graph ?? []))) this.state.fill(graph);
    this.state.adoptMessages(levels[0]?.graph);
    const known = levels.filter((level) => level !== undefined);
    if (host.wantsReceiver) this.receivers = new Receivers(host, this.state, places, known, sdk);
    this.conversation = this.receivers ?? new Conversation(host, this.state, known, sdk);
  }

  /** Takes a step that calls no tool. */
  hear(step: Step): void {
    // An answer to an `interrupt` reaches the graph as the value that resumes it, and not as a message.
    if (this.receivers || !this.paused) this.conversation.take(step);
  }

  async take(place: Place, args: JsonObject): Promise<unknown> {
    const graph = place.level?.graph;
    const call: ToolCall = { type: 'tool_call', id: `call_${++this.count}`, name: place.tool?.name ?? '', args };
    this.state.adoptMessages(graph);
    if (!place.tool) await this.state.takeInput(args, graph!);
    else if (this.receivers) this.receivers.voice(args);
    else this.conversation.voiceValues(args);
    this.receivers?.enter(place.level);
    if (place.tool) this.ask(call, place);
    const { MemorySaver = Object } = this.sdk;
    return this.run({ place, call, answers: [], checkpointer: new MemorySaver() });
  }

  /** Answers the `interrupt` that paused a task, which then runs again from the top. */
  resume(answer: unknown): Promise<unknown> {
    if (!this.paused) throw new Error('nothing is paused');
    return this.run({ ...this.paused, answers: [...this.paused.answers, answer] });
  }

  private async run(task: Task): Promise<unknown> {
    const { place, call } = task;
    const snapshot = this.state.snapshot(place.level?.graph);
    const config = configFor(snapshot, this.settings(place), task);
    this.paused = undefined;
    try {
      const { view } = snapshot;
      const output = await withoutModel(() =>
        place.tool ? callTool(place, call, view, config) : place.runnable.invoke(view, config),
      );
      return await this.finish(place, call, output, snapshot);
    } catch (error) {
      const pause = pauseIn(error);
      if (!pause) throw error;
      this.paused = task;
      return { interrupt: pause.value };
    }
  }

  private settings({ level }: Place): Settings {
    const root = level && rootOf(level);
    return {
      context: this.state.setting('context', root?.graph),
      configurable: this.state.setting('configurable', root?.graph),
      ids: { thread_id: this.host.idOf('thread'), run_id: this.host.idOf('run') },
      store: level?.graph.store ?? root?.graph.store ?? this.store,
      writer: (chunk) => this.host.context.send(typeof chunk === 'string' ? chunk : JSON.stringify(chunk)),
    };
  }

  private ask(call: ToolCall, { level }: Place): void {
    this.state.log([new this.sdk.AIMessage({ id: `ask_${call.id}`, content: '', tool_calls: [call] })], level?.graph);
  }

  /** Keeps what the graph would keep of a task's output, and gives the step's result. */
  private async finish(place: Place, call: ToolCall, output: unknown, snapshot: Snapshot): Promise<unknown> {
    const parts = Array.isArray(output) && output.some(isCommand) ? output : [output];
    const all = [...snapshot.sent];
    const targets: Target[] = [];
    let level = place.level;
    const before = new Set(this.state.transcript());
    await this.state.apply(snapshot.sent, level?.graph);
    for (const part of parts) {
      const update = this.updateIn(part, place, call);
      if (isCommand(part)) targets.push(...targetsIn(part.goto));
      // A parent that is not in sight may call this graph from a node of its own, so the update is kept.
      const leaves = isCommand(part) && part.graph === PARENT;
      if (leaves) level = this.receivers ? this.receivers.leave(place, targets) : place.level?.parent?.level;
      await this.state.apply(update, leaves ? level?.graph : place.level?.graph);
      all.push(...update);
    }
    for (const key of snapshot.assigned) if (!all.some(([written]) => written === key)) this.host.discard(key);
    const added = messagesIn(all).filter((message) => !before.has(message));
    for (const text of added.flatMap(spokenIn)) this.host.context.send(text);
    const goto = targets.map(({ node }) => node);
    const next = level && place.node ? await this.moveOn(level, level === place.level ? place : undefined, goto) : [];
    if (level && this.receivers) {
      // An edge from a node is a handoff too. One from a tool mostly leads back to the same agent's model.
      const isRouted = !place.tool || (goto.length === 0 && this.host.isHandingOff());
      const led = isRouted ? next.filter((node) => !goto.includes(node) && this.receivers!.isAgent(level, node)) : [];
      for (const target of [...targets, ...targetsIn(led)])
        await this.receivers.report(level, target, this.settings({ ...place, level }));
    }
    const update = Object.fromEntries(all.filter(([key]) => key !== 'messages'));
    if (!place.tool) return update;
    const reply = added.findLast((message) => Object(message).tool_call_id === call.id) as Message | undefined;
    const { content, artifact } = reply ?? {};
    if (reply) this.receivers?.noteResult(textOf(reply));
    if (goto.length > 0) return { content, goto, update };
    if ((place.tool as { returnDirect?: boolean }).returnDirect && reply) this.host.context.send(textOf(reply));
    return artifact === undefined ? content : { content, artifact };
  }

  private updateIn(output: unknown, { tool, name }: Place, call: ToolCall): Update {
    if (isCommand(output)) return output._updateAsTuples();
    if (tool) {
      const content = typeof output === 'string' ? output : (JSON.stringify(output) ?? '');
      const reply = isMessage(output) ? output : new this.sdk.ToolMessage({ content, tool_call_id: call.id });
      return [['messages', [reply]]];
    }
    if (output && !isObject(output)) throw new Error(`the node ${name} must return an object or a Command`);
    return Object.entries(output ?? {});
  }

  /** Follows the edges from a node, asking its routers. */
  private async moveOn(level: Level, from: Place | undefined, goto: string[]): Promise<string[]> {
    const { builder } = level.graph;
    const next = [...goto, ...(from ? edgesFrom(builder, from.node!) : [])];
    for (const { path, ends } of Object.values((from && builder.branches[from.node!]) ?? {})) {
      const snapshot = this.state.snapshot(level.graph, { records: false });
      const config = configFor(snapshot, this.settings(from!));
      // A router that reads the model's last reply has none to read, and then leads nowhere.
      const chosen = await path.invoke(snapshot.view, config).catch(() => []);
      next.push(...targetsOf(chosen).map((target) => ends?.[target] ?? target));
    }
    this.route.after(level, next);
    return next;
  }
}
