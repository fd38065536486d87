import { unique } from '../../json/lists.js';
import { channelOf, reduced, writesTo } from './channels.js';
import type { Level } from './places.js';
import type { Update } from './sdk.js';

/** The calls of one reply. The graph gives a channel all their writes at once, and one with no reducer takes only one. */
export class Reply {
  private underWay = 0;
  private readonly outputs: { level: Level; writes: Update }[] = [];

  /** Runs a call. The last to end throws the graph's own error, if a channel refuses what they wrote. */
  async include<T>(call: () => Promise<T>): Promise<T> {
    if (this.underWay++ === 0) this.outputs.length = 0;
    const result = await call().finally(() => this.underWay--);
    if (this.underWay === 0 && this.outputs.length > 1) this.applyTogether();
    return result;
  }

  note(level: Level, writes: Update): void {
    this.outputs.push({ level, writes });
  }

  private applyTogether(): void {
    const { level } = this.outputs[0]!;
    // A command for the parent takes the place of the other calls' writes.
    if (this.outputs.some((output) => output.level !== level)) return;
    const all = this.outputs.flatMap(({ writes }) => writes);
    for (const key of unique(all.map(([name]) => name))) {
      const channel = channelOf(level.graph, key);
      if (channel && !('operator' in channel)) reduced(channel, undefined, writesTo(key, all));
    }
  }
}
