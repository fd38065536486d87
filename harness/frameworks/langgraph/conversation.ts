import type { Host } from '../../model/framework.js';
import { Talk } from '../shared/talk.js';
import type { Level } from './places.js';
import type { Sdk } from './sdk.js';
import type { GraphState } from './state.js';

/** Puts the journey's turns in the graph's `messages`. */
export class Conversation extends Talk {
  private count = 0;

  constructor(
    host: Host,
    protected readonly state: GraphState,
    protected readonly levels: Level[],
    private readonly sdk: Sdk,
  ) {
    super(host);
  }

  protected heard(content: string): void {
    this.log(new this.sdk.HumanMessage({ id: `said_${++this.count}`, content }));
  }

  protected said(content: string): void {
    this.log(new this.sdk.AIMessage({ id: `said_${++this.count}`, content }));
  }

  private log(message: unknown): void {
    const level = this.levels.find(({ graph }) => 'messages' in graph.builder.channels) ?? this.levels[0];
    this.state.adoptMessages(level?.graph);
    this.state.log([message], level?.graph);
  }
}
