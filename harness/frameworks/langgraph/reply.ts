import { unique } from '../../json/lists.js';
import { channelOf, reduced, writesTo } from './channels.js';
import type { Level } from './places.js';
import type { Update } from './sdk.js';

/** The calls of one reply. The graph gives a channel all their writes at once, and one with no reducer takes only one. */
export class Reply {
  private underWay = 0;
  private latest: Promise<unknown> = Promise.resolve();
  private readonly outputs: { level: Level; writes: Update }[] = [];

  /** Runs a call, which is to write only after the `earlier` ones. The last to end throws the graph's own error, if a channel refuses what they wrote. */
  async include<T>(call: (earlier: Promise<unknown>) => Promise<T>): Promise<T> {
    if (this.underWay++ === 0) this.outputs.length = 0;
    const running = call(this.latest).finally(() => this.underWay--);
    this.latest = running.catch(() => {});
    const result = await running;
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
