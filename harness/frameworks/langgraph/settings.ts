import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Host } from '../../model/framework.js';
import { defaultsOf } from './channels.js';
import { compiledHere, pathTo, rootOf, type Level, type Place } from './places.js';
import type { Graph, Sdk, Table } from './sdk.js';
import type { GraphState } from './state.js';

/** The function of each tool, which `tool()` wraps. */
export const codeOf = new WeakMap<object, unknown>();

/** For guesses that only word a finding. */
export const sourceOf = ({ runnable }: Place): string =>
  String(codeOf.get(runnable) ?? (runnable as { func?: unknown }).func);

const isServedFrom = (folder: string): boolean =>
  existsSync(join(folder, 'langgraph.json')) || (dirname(folder) !== folder && isServedFrom(dirname(folder)));

let isServed: boolean | undefined;

/** What a graph is invoked with, beside its input. */
export class Settings {
  private readonly store: object | undefined;

  constructor(
    private readonly host: Host,
    private readonly state: GraphState,
    private readonly sdk: Sdk,
  ) {
    this.store = sdk.InMemoryStore && new sdk.InMemoryStore();
  }

  storeOf(level: Level | undefined): object | undefined {
    if (!level) return this.store;
    // Another graph may run this one from its own code, and so lend it a store.
    const graphs = [...pathTo(level), ...this.state.levels.filter(({ parent }) => !parent)].map(({ graph }) => graph);
    const own = graphs.map(({ config, store }) => config?.store ?? store).find(Boolean);
    return own ?? (graphs.some((graph) => this.isSupplied(graph)) ? this.store : undefined);
  }

  isCheckpointed({ graph }: Level): boolean {
    return Boolean(graph.checkpointer) || this.isSupplied(graph);
  }

  configOf(level: Level | undefined): Table {
    const [{ host }, graph] = [this, level && rootOf(level).graph];
    const ids = { thread_id: host.idOf('thread'), run_id: host.idOf('run') };
    return {
      context: { ...defaultsOf(graph?.builder._configRuntimeSchema), ...this.given('context', graph) },
      configurable: { ...ids, ...this.given('configurable', graph) },
      metadata: ids,
      store: this.storeOf(level),
      writer: (chunk: unknown) => host.context.send(typeof chunk === 'string' ? chunk : JSON.stringify(chunk)),
      ...(graph && 'userInterrupt' in graph && { interrupt: graph.userInterrupt ?? this.sdk.interrupt }),
    };
  }

  /** Whether a graph gets a store and a checkpointer out of sight: where it is compiled, or from LangGraph's server. */
  private isSupplied(graph: Graph): boolean {
    return compiledHere.has(graph) || (isServed ??= isServedFrom(dirname(this.host.file)));
  }

  /** The contract gives each of these under its own name. */
  private given(name: 'context' | 'configurable', graph: Graph | undefined): Table {
    return { ...graph?.config?.[name], ...(this.state.latest(name) !== undefined && (this.state.read(name) as Table)) };
  }
}
