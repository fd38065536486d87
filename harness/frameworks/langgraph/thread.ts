import { suggest } from '../../guess/likely.js';
import { unique } from '../../json/lists.js';
import type { Step } from '../../model/contract.js';
import type { Host } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { argumentName } from '../../notation/fact-name.js';
import { isSmallTalk } from '../../text/small-talk.js';
import { channelOf, targetsAfter, writesOf, writesTo } from './channels.js';
import { Conversation } from './conversation.js';
import { inputOf, readerOf, snapshotOf, wholeInput, type Snapshot } from './input.js';
import { callTool, configFor, missesState, pauseIn, type Asked, type Progress, type ToolCall } from './invoke.js';
import { besideSend, noState, noStore, notInCommand, type Loss } from './losses.js';
import { withoutModel } from './models.js';
import { forParent, gotoIn, linked, partsOf, updateIn } from './output.js';
import { pathTo, rootOf, type Level, type Place } from './places.js';
import { Position } from './position.js';
import { saidIn, textOf } from './prompt.js';
import { Receivers } from './receiver.js';
import { Reply } from './reply.js';
import type { Route } from './route.js';
import { isCommand, isToolNode, type Message, type Sdk, type Table, type Target, type Update } from './sdk.js';
import { Settings, sourceOf } from './settings.js';
import { GraphState } from './state.js';

interface Task extends Progress {
  place: Place;
  call: ToolCall;
  /** For a tool, the model's message that calls it. */
  ask?: Message;
}

/** The node whose output a graph takes. Its graph, or its name, may be out of sight. */
type Source = Pick<Place, 'level' | 'node'>;

/** The words in a message that a node adds for the customer. */
const spokenIn = (message: unknown): string[] =>
  saidIn(message).flatMap(({ role, text }) => (role === 'assistant' ? [text] : []));

/** One conversation with a graph, in which a journey chooses each tool and node. */
export class Thread {
  /** The task that waits at an `interrupt`, with the `Send` that started it. */
  paused: (Task & { target?: Target }) | undefined;
  /** Present if the contract's package is what a receiver is given. */
  private readonly receivers: Receivers | undefined;
  private readonly conversation: Conversation;
  private readonly state: GraphState;
  private readonly position: Position;
  private readonly settings: Settings;
  /** The arguments that were meant for a store which is not there. */
  private readonly unstored = new Map<string, Loss>();
  private count = 0;
  private readonly reply = new Reply();

  constructor(
    private readonly host: Host,
    places: Place[],
    private readonly route: Route,
    private readonly sdk: Sdk,
  ) {
    const levels = places.flatMap(({ level }) => level ?? []);
    this.state = new GraphState(host, unique([...levels, ...levels.flatMap(pathTo)]));
    this.state.adoptMessages(levels[0]);
    this.position = new Position(this.state);
    this.settings = new Settings(host, this.state, sdk);
    if (host.wantsReceiver) this.receivers = new Receivers(host, places, sdk);
    this.conversation = this.receivers ?? new Conversation(host, sdk);
  }

  /** Takes a step that calls no tool. */
  async hear(step: Step): Promise<void> {
    if ('set' in step) {
      for (const key of Object.keys(step.set)) for (const name of [key, key.split('.')[0]!]) this.state.noteSet(name);
      this.position.forgetSends();
    }
    // An answer to an `interrupt` reaches the graph as the value that resumes it, and not as a message.
    if (this.receivers || !this.paused) this.conversation.take(step);
    await this.deliver('customer' in step && !isSmallTalk(step.customer));
  }

  /** Brings the graph to a step. Calls that are made at once are all prepared before any is taken. */
  async prepare(place: Place, args: JsonObject): Promise<void> {
    const { level, node, tool, name } = place;
    this.state.adoptMessages(level);
    if (tool && this.receivers) this.receivers.voice(args);
    else if (tool) this.conversation.voiceValues(args);
    await this.deliver(false);
    if (level) await this.position.moveTo(node ? level : (this.position.level ?? level), node);
    // A tool that is in no node may be called in any graph.
    if (level && !node) this.state.catchUp(level);
    if (!tool) await this.takeInput(args, level!);
    if (!this.settings.storeOf(level) && /\b(store|getStore)\b/.test(sourceOf(place)))
      for (const key of Object.keys(args)) this.unstored.set(tool ? argumentName(name, [key]) : key, noStore(name));
  }

  take(place: Place, args: JsonObject): Promise<unknown> {
    const call: ToolCall = { type: 'tool_call', id: `call_${++this.count}`, name: place.tool?.name ?? '', args };
    const ask = place.tool && new this.sdk.AIMessage({ id: `ask_${call.id}`, content: '', tool_calls: [call] });
    if (ask) this.state.logIn(place.level, ask);
    const { MemorySaver = Object } = this.sdk;
    const target = place.node === undefined ? undefined : this.position.arrive(place.level!, place.node);
    return this.reply.include((earlier) =>
      this.run({ place, call, ask, answers: [], checkpointer: new MemorySaver() }, target, earlier),
    );
  }

  /** Answers the `interrupt` that paused a task, which then runs again from the top. */
  resume(answer: unknown): Promise<unknown> {
    if (!this.paused) throw new Error('nothing is paused');
    this.position.reload();
    return this.run({ ...this.paused, answers: [...this.paused.answers, answer] }, this.paused.target);
  }

  /** Gives the graph what was said. Words that were made up for a call start a turn only in a receiver's history. */
  private async deliver(startsTurn: boolean): Promise<void> {
    const [messages, { level }] = [this.conversation.takeMessages(), this.position];
    if (messages.length === 0) return;
    if (level && !this.paused && (startsTurn || this.receivers)) {
      if (this.route.canEnd(level)) await this.position.endTurn(this.settings.isCheckpointed(rootOf(level)));
      else this.position.skipToEnd();
    }
    this.state.log(messages);
  }

  /** Applies the arguments of a node's step, as the graph's input would be. */
  private async takeInput(args: Table, level: Level): Promise<void> {
    const [given, keys] = [Object.keys(args), Object.keys(level.graph.builder.channels)];
    if (given.length === 0) return;
    const unknown = given.find((key) => !keys.includes(key));
    if (unknown) throw new Error(`the graph's state has no key "${unknown}".${suggest(unknown, keys)}`);
    this.state.write(level, await writesOf(level.graph, args));
    for (const key of given) this.state.share(key);
    this.position.forgetSends();
  }

  private async run(task: Task, target: Target | undefined, earlier?: Promise<unknown>): Promise<unknown> {
    const { place, call, ask } = task;
    const input = target ? inputOf(this.state, place.level!, target) : wholeInput(this.state, place.level);
    const snapshot = snapshotOf(this.state, place.level, input);
    const config = configFor(snapshot, this.settings.configOf(place.level), task);
    const asked: Asked | undefined = ask && { call, ask, values: input.values, view: snapshot.view };
    this.paused = undefined;
    try {
      const output = await withoutModel(() =>
        asked ? callTool(place, asked, config, this.sdk) : place.runnable.invoke(snapshot.view, config),
      );
      await earlier;
      return await this.finish(task, output, asked?.returned, snapshot);
    } catch (error) {
      const pause = pauseIn(error);
      if (!pause) throw error;
      this.paused = { ...task, target };
      return { interrupt: pause.value };
    } finally {
      const lacksState = asked && missesState(place, asked);
      if (!this.receivers) this.noteUngiven(lacksState ? this.state.keys().map((key) => [key, noState]) : input.losses);
    }
  }

  private noteUngiven(losses: Iterable<[string, Loss]>): void {
    const all = [...losses, ...this.unstored];
    if (all.length > 0 && this.host.isHandingOff())
      (this.host.step().ungiven ??= []).push(...all.map(([fact, loss]) => ({ fact, ...loss(fact) })));
  }

  /** Keeps what the graph would keep of a task's output, and gives the step's result. */
  private async finish({ place, call }: Task, given: unknown, returned: unknown, snapshot: Snapshot): Promise<unknown> {
    const before = new Set(this.state.transcript(place.level));
    const command = forParent(given);
    const output = command ?? given;
    const goto = gotoIn(output);
    const dropped = isCommand(returned) && !partsOf(given).includes(returned) ? updateIn(returned) : [];
    const all = [...snapshot.sent, ...updateIn(output)];
    this.state.write(place.level, snapshot.sent);
    const source = command ? this.leave(place, goto) : place;
    await this.keep(output, source);
    for (const [key, value] of dropped) if (key !== 'messages') this.state.lose(key, value, besideSend(place.name));
    for (const key of snapshot.assigned()) if (writesTo(key, all).length === 0) this.host.discard(key);
    const added = writesTo('messages', all).flatMap((messages) => [messages].flat().filter((one) => !before.has(one)));
    for (const text of added.flatMap(spokenIn)) this.host.context.send(text);
    if (source.level && place.node) await this.moveOn(place, source, output, [...all, ...dropped]);
    const update = Object.fromEntries(all.filter(([key]) => key !== 'messages'));
    if (!place.tool) return update;
    const reply = added.findLast((message) => Object(message).tool_call_id === call.id) as Message | undefined;
    const { content, artifact } = reply ?? {};
    if (reply) this.receivers?.noteResult(textOf(reply));
    if (goto.length > 0) return { content, goto: goto.map(({ node }) => node), update };
    if ((place.tool as { returnDirect?: boolean }).returnDirect && reply) this.host.context.send(textOf(reply));
    return artifact === undefined ? content : { content, artifact };
  }

  /** Follows a `Command.PARENT`. If no parent is in sight, one may still run this graph from a node's own code. */
  private leave({ level, name }: Place, goto: Target[]): Source {
    const holdsTarget = ({ graph }: Level): boolean => goto.some(({ node }) => node in graph.builder.nodes);
    const parent = level?.parent?.level ?? this.state.levels.find((other) => other !== level && holdsTarget(other));
    if (level && parent) this.position.leave(level, parent, notInCommand(name));
    return { level: parent, node: level?.parent?.node };
  }

  private async keep(output: unknown, { level, node }: Source): Promise<void> {
    const update = updateIn(output);
    const writes = level ? await writesOf(level.graph, output) : update;
    this.state.write(level, writes);
    if (level) this.reply.note(level, writes);
    for (const [key, value] of level ? update : []) {
      if (value !== undefined && key !== 'messages' && !channelOf(level!.graph, key)) this.host.discard(key);
      // A node that is out of sight may be in any graph.
      if (node === undefined) this.state.share(key);
    }
  }

  /** Follows the edges, routers and commands from a node, and reports the agents that they hand the conversation to. */
  private async moveOn({ tool }: Place, source: Source, output: unknown, written: Update): Promise<void> {
    const [{ state, receivers }, level, goto] = [this, source.level!, gotoIn(output)];
    const [settings, read] = [this.settings.configOf(level), readerOf(state, level)];
    const config = configFor({ view: wholeInput(state, level).values, read, sent: [] }, settings);
    const routed = source.node ? await targetsAfter(level.graph, source.node, output, config) : undefined;
    const next = (routed?.next ?? goto).map((target) => linked(target, written, (key) => state.latest(key)));
    this.route.after(
      level,
      next.map(({ node }) => node),
    );
    this.position.depart(level, next, routed?.isSure ? written.map(([key]) => key) : []);
    if (!receivers) return;
    // An edge from a node is a handoff too. One from a tool mostly leads back to the same agent's model.
    const isRouted = !tool || (goto.length === 0 && this.host.isHandingOff());
    for (const target of next) {
      const runnable = level.graph.builder.nodes[target.node]?.runnable;
      const isNamed = goto.some(({ node }) => node === target.node);
      if (!runnable || isToolNode(runnable) || !(isNamed || (isRouted && receivers.isAgent(level, target.node))))
        continue;
      const input = inputOf(state, level, target);
      this.noteUngiven(input.losses);
      await receivers.report(level, target.node, input.values, read, settings);
    }
  }
}
