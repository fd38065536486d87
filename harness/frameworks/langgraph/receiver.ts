import type { Host } from '../../model/framework.js';
import { Conversation } from './conversation.js';
import type { Snapshot } from './input.js';
import { configFor, pauseIn } from './invoke.js';
import { leftOutOf } from './models.js';
import type { Level, Place } from './places.js';
import { firstPrompt, saidIn } from './prompt.js';
import { callsModel, leadsToTools } from './route.js';
import { graphOf, type Sdk, type Table } from './sdk.js';

/** Keeps the conversation as a live graph would, and reports what the model of an agent that takes over is given. */
export class Receivers extends Conversation {
  constructor(
    host: Host,
    private readonly places: Place[],
    sdk: Sdk,
  ) {
    super(host, sdk);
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
  async report(level: Level, node: string, values: Table, read: Snapshot['read'], settings: Table): Promise<void> {
    const { runnable } = level.graph.builder.nodes[node]!;
    // A node may push its system message on to the list that it is given.
    const entries = Object.entries(values).filter(([, value]) => value !== undefined);
    const view = Object.fromEntries(entries.map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]));
    const input = [view.messages ?? []].flat().flatMap(saidIn);
    const config = configFor({ view, read, sent: [] }, { ...settings, writer: () => {} });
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
}
