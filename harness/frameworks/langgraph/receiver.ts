import type { Step } from '../../model/contract.js';
import type { Host } from '../../model/framework.js';
import { Conversation } from './conversation.js';
import { configFor, pauseIn, type Settings } from './invoke.js';
import { leftOutOf } from './models.js';
import type { Level, Place } from './places.js';
import { firstPrompt, saidIn } from './prompt.js';
import { callsModel, leadsToTools } from './route.js';
import { graphOf, isToolNode, type Sdk, type Table } from './sdk.js';
import type { GraphState } from './state.js';

/** A node that the graph goes to. A `Send` gives it an input of its own. */
export interface Target {
  node: string;
  args?: Table;
}

/** Keeps the conversation as a live graph would, and reports what the model of an agent that takes over is given. */
export class Receivers extends Conversation {
  /** The graph that is running in this turn, and the state that its parent gave it. */
  private entry: { level: Level | undefined; values: Table } | undefined;

  constructor(
    host: Host,
    state: GraphState,
    private readonly places: Place[],
    levels: Level[],
    sdk: Sdk,
  ) {
    super(host, state, levels, sdk);
  }

  override take(step: Step): void {
    super.take(step);
    // What a journey sets may have been set in any graph, so it is not the subgraph's to lose.
    this.entry = undefined;
  }

  /** Before a step. A subgraph that ends in the usual way, as at the end of a turn, gives its parent all its state. */
  enter(level: Level | undefined): void {
    if (!this.entry || this.entry.level !== level) this.entry = { level, values: this.state.save() };
  }

  /** Leaves by `Command.PARENT`, which drops all that the subgraph did in this turn. Gives the parent. */
  leave({ level }: Place, targets: Target[]): Level | undefined {
    // A node of the parent may invoke the agent from its own code.
    const holdsTarget = ({ graph }: Level): boolean => targets.some(({ node }) => node in graph.builder.nodes);
    const parent = level?.parent?.level ?? this.levels.find((other) => other !== level && holdsTarget(other));
    if (parent && this.entry) this.state.restore(this.entry.values, parent.graph);
    this.entry = undefined;
    return parent;
  }

  noteResult(text: string): void {
    this.returned(text);
  }

  isAgent(level: Level, node: string): boolean {
    const runnable = level.graph.builder.nodes[node]?.runnable;
    const place = this.places.find((one) => one.runnable === runnable);
    return place ? callsModel(place) || leadsToTools(place) : !!runnable && !!graphOf(runnable);
  }

  /** Runs a node as far as its model. One that asks none, or cannot be run, is given the messages of its input. */
  async report(level: Level, { node, args }: Target, settings: Settings): Promise<void> {
    const runnable = level.graph.builder.nodes[node]?.runnable;
    if (!runnable || isToolNode(runnable)) return;
    const snapshot = this.state.snapshot(level.graph, { records: false });
    // A node may push its system message on to the list that it is given.
    const entries = Object.entries(args ?? snapshot.view);
    const view = Object.fromEntries(entries.map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]));
    const input = [view.messages ?? []].flat().flatMap(saidIn);
    const config = configFor({ ...snapshot, view }, { ...settings, writer: () => {} });
    // What a journey calls as a step would otherwise run twice.
    const runs = this.isAgent(level, node) || !this.host.called.includes(node);
    const { prompt, error } = runs ? await firstPrompt((more) => runnable.invoke(view, { ...config, ...more })) : {};
    const graph = graphOf(runnable);
    this.skip((graph && leftOutOf.get(graph.builder)) ?? []);
    if (!prompt && error && !pauseIn(error)) this.skip([`the prompt of ${node}, which failed before it asked a model`]);
    const messages = prompt ?? input;
    const first = messages.findIndex(({ role }) => role !== 'system');
    const system = messages.splice(0, first < 0 ? messages.length : first);
    const instructions = system.map(({ text }) => text).join('\n');
    this.host.receive({ to: node, aliases: graph?.name ? [graph.name] : [], instructions, history: messages });
  }

  protected override heard(content: string): void {
    super.heard(content);
    this.entry = undefined;
  }
}
