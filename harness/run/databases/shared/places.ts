// A client writes to its socket some ticks after the agent called it, when no line of the agent is on the stack.
import { promiseHooks } from 'node:v8';
import type { Place } from '../../../model/scan.js';

/** The hook's own frames, and those of what made the promise. */
const FRAMES = 6;

/**
 * Tells which lines made a statement, by noting where the agent last began to wait. That doubles the time of a run, so it
 * is done only for a run with a statement that has not been seen before, which is then made again.
 */
export class Places {
  private readonly known = new Map<string, Place[]>();
  private stop: (() => void) | undefined;
  /** The wait that led to the promise job that is running. Outside one, as on a socket, only the last wait is known. */
  private cause: Place[] | undefined;
  private last: Place[] = [];
  private isWanted = true;

  constructor(private readonly running: (frames?: number) => Place[]) {}

  /** Whether the run that has just ended had a statement whose place is not known. */
  get areMissing(): boolean {
    return this.isWanted;
  }

  beginRun(): void {
    this.stop?.();
    this.stop = this.isWanted ? this.watch() : undefined;
    this.isWanted = false;
  }

  /** Empty unless this run is watched. */
  now(): Place[] {
    const places = this.stop ? this.running() : [];
    return places.length > 0 || !this.stop ? places : (this.cause ?? this.last);
  }

  /** The lines of the statement that a key describes. `seen` is what `now` gave as it ran. */
  of(key: string, seen = this.now()): Place[] {
    if (this.stop) this.known.set(key, seen);
    this.isWanted ||= !this.known.has(key);
    return this.known.get(key) ?? [];
  }

  private watch(): () => void {
    const causes = new WeakMap<Promise<unknown>, Place[]>();
    let isNoted = false;
    return promiseHooks.createHook({
      before: (promise) => void ([isNoted, this.cause] = [false, causes.get(promise)]),
      after: () => void (this.cause = undefined),
      init: (promise) => {
        const [place] = this.running(FRAMES);
        if (place) this.cause = this.running();
        if (this.cause) causes.set(promise, this.cause);
        // Once a function waits, each of its callers waits in turn.
        if (!place || (isNoted && this.last.includes(place))) return;
        [isNoted, this.last] = [true, this.cause!];
      },
    }) as () => void;
  }
}
