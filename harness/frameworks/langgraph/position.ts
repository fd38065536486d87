import { jsonOf } from '../shared/json-text.js';
import { channelOf, initialOf, reduced, startsSet, valueOf, writesOf, writesTo } from './channels.js';
import { inputOf } from './input.js';
import { ephemeral, notInInput, notInOutput, untracked, type Loss } from './losses.js';
import { pathTo, rootOf, type Level } from './places.js';
import { canReach } from './route.js';
import { isToolNode, START, type Graph, type Table, type Target, type Update } from './sdk.js';
import type { GraphState } from './state.js';

/** A contract's values, and a probe's, need not fit the schema. They then pass between graphs unchecked. */
const passed = (graph: Graph, node: string, values: Table, keys: object): Promise<Update> =>
  writesOf(graph, values, node).catch(() => Object.entries(values).filter(([key]) => key in keys));

/** Which graph is running. As a journey moves between graphs and turns, the state goes only where the SDK takes it. */
export class Position {
  level: Level | undefined;
  private readonly started = new Set<Level>();
  /** For a subgraph that is running, the parent's values of which it was not given the same object, as JSON. */
  private readonly copied = new Map<Level, Map<string, string | undefined>>();
  /** The nodes that the last step leads to. */
  private next: { level: Level; nodes: string[] } | undefined;
  /** The `Send`s that no step has taken yet, each with the nodes that run at the same time. */
  private sends: (Target & { level: Level; beside: string[] })[] = [];

  constructor(private readonly state: GraphState) {}

  /** Ends the subgraphs that do not hold `level`, and starts those that do. */
  async moveTo(level: Level, node?: string): Promise<void> {
    const [path, { next }] = [pathTo(level), this];
    this.next = undefined;
    // The graph must have ended to come to this node again. Its own keys are kept, as a branch may still be running.
    if (node && next?.level === level && !canReach(level.graph.builder, next.nodes, node)) await this.passOn(level);
    while (this.level && !path.includes(this.level)) {
      await this.passOn(this.level);
      this.level = this.level.parent?.level;
    }
    for (const inner of path.slice(path.indexOf(this.level!) + 1)) if (inner.parent) await this.start(inner);
    this.level = level;
  }

  /** Before a node runs. Gives the `Send` that led to it, if one did. */
  arrive(level: Level, node: string): Target {
    for (const [key, write] of this.state.writes) {
      if (write.level !== level || !write.readers || write.readers.includes(node)) continue;
      const channel = channelOf(level.graph, key)!.fromCheckpoint(this.state.valueIn(level, key));
      if (channel.update([])) this.state.hold(level, key, valueOf(channel), ephemeral);
    }
    this.sends = this.sends.filter((one) => one.level !== level || one.beside.includes(node));
    const send = this.sends.find((one) => one.level === level && one.node === node);
    this.sends = this.sends.filter((one) => one !== send);
    return send ?? { node };
  }

  /** Notes the nodes that run next, after one that wrote these keys. */
  depart(level: Level, next: Target[], written: string[]): void {
    const nodes = next.map(({ node }) => node);
    this.next = { level, nodes };
    for (const key of written) {
      const write = this.state.writes.get(key);
      if (write?.level === level) write.readers = nodes;
    }
    // A step that calls a tool makes a call of its own, and not the one that was sent.
    const sends = next.filter(
      ({ node, args }) => args !== undefined && !isToolNode(level.graph.builder.nodes[node]?.runnable),
    );
    this.sends.push(...sends.map(({ node, args }) => ({ level, node, args, beside: nodes })));
  }

  /** For a journey that gives values itself, which an earlier `Send` could not have had. */
  forgetSends(): void {
    this.sends = [];
  }

  /** Leaves by `Command.PARENT`, so that the parent has nothing that was written in this run of the subgraph. */
  leave(level: Level, parent: Level, loss: Loss): void {
    for (const key of this.writtenIn(level)) this.withhold(key, level, parent, loss);
    // The two graphs share the session's value, so a change inside the subgraph's copy shows in the parent's too.
    for (const [key, text] of this.copied.get(level) ?? [])
      if (text && text !== jsonOf(this.state.valueIn(parent, key)))
        this.state.hold(parent, key, JSON.parse(text), loss);
    this.level = parent;
  }

  /** Ends the graph's run. The next one starts from its checkpoint, or else from whatever the caller kept. */
  async endTurn(isCheckpointed: boolean): Promise<void> {
    const root = rootOf(this.level!);
    await this.moveTo(root);
    if (isCheckpointed) this.reload();
    await this.passOn(root);
    this.forgetSends();
  }

  /** For a turn that ends after nodes which the journey leaves out. They may have passed anything on. */
  skipToEnd(): void {
    for (const level of this.state.levels) this.state.catchUp(level);
    this.forgetSends();
  }

  /** Keeps of what steps wrote only what a checkpoint brings back. */
  reload(): void {
    for (const level of this.level ? pathTo(this.level) : []) {
      for (const key of this.state.writes.keys()) {
        const [channel, value] = [channelOf(level.graph, key), this.state.valueIn(level, key)];
        if (channel && value !== undefined && !this.state.lossIn(level, key)) {
          const restored = valueOf(channel.fromCheckpoint(value));
          if (restored !== value) this.state.hold(level, key, restored, untracked);
        }
      }
    }
  }

  private async passOn(level: Level): Promise<void> {
    if (level.parent) return this.end(level);
    // One graph may run another from its own code, and what it passes on cannot be seen.
    for (const other of this.state.levels) if (!other.parent && other !== level) this.state.catchUp(other, level);
  }

  private async start(level: Level): Promise<void> {
    const [{ state }, { graph }, { level: parent, node }] = [this, level, level.parent!];
    const { values, losses } = inputOf(state, parent, this.arrive(parent, node));
    const accepted = graph.builder._inputDefinition ?? graph.builder.channels;
    const writes = await passed(graph, START, values, accepted);
    const initial = graph.checkpointer === true && this.started.has(level) ? undefined : initialOf(graph);
    this.started.add(level);
    this.copied.set(level, new Map());
    for (const key of state.keys()) {
      const channel = channelOf(graph, key);
      if (!channel || state.isEverywhere(level, key)) state.hold(level, key, state.latest(key));
      else {
        const value = reduced(channel, initial ? initial[key] : state.valueIn(level, key), writesTo(key, writes));
        const outer = state.valueIn(parent, key);
        if (value !== outer && key !== 'messages') this.copied.get(level)!.set(key, jsonOf(outer));
        state.hold(level, key, value, losses.get(key) ?? (key in accepted ? undefined : notInInput(node)));
      }
    }
  }

  private async end(level: Level): Promise<void> {
    const [{ state }, { level: parent, node }] = [this, level.parent!];
    const written = this.writtenIn(level);
    const output = [level.graph.outputChannels].flat().flatMap((key): Update => {
      const value = state.valueIn(level, key);
      const isSet = written.includes(key) || (state.writes.has(key) && startsSet(level.graph, key));
      return value === undefined && !isSet ? [] : [[key, value]];
    });
    const writes = await passed(parent.graph, node, Object.fromEntries(output), parent.graph.builder.channels);
    for (const key of state.keys().filter((name) => !state.isEverywhere(parent, name))) {
      const [channel, values] = [channelOf(parent.graph, key), writesTo(key, writes)];
      if (channel && values.length > 0)
        state.hold(parent, key, reduced(channel, state.valueIn(parent, key), values), state.lossIn(level, key));
      else if (written.includes(key)) this.withhold(key, level, parent, notInOutput(level));
    }
  }

  private withhold(key: string, level: Level, parent: Level, loss: Loss): void {
    this.state.hold(parent, key, this.state.valueIn(parent, key), this.state.lossIn(level, key) ?? loss);
  }

  private writtenIn(level: Level): string[] {
    return [...this.state.writes].flatMap(([key, write]) =>
      write.level && pathTo(write.level).includes(level) ? [key] : [],
    );
  }
}
