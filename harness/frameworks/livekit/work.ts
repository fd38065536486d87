import { endsInSay } from './unsaid.js';

/** Virtual time for which an entry or a hook is waited for. Some wait for the end of the call. */
const HOOK_MS = 30_000;

/** The agent's code that is under way. A step ends when all of it has ended, or waits for the customer. */
export class Work {
  private running = 0;
  private readonly waits = new Set<{ done: boolean }>();
  private failure: { error: unknown } | undefined;
  /** The steps that are waiting. Calls that are made at once each wait. */
  private readonly sleepers: (() => void)[] = [];

  /** Notes an error where the agent cannot swallow it. */
  fail(error: unknown): void {
    this.failure ??= { error };
  }

  start(action: () => unknown): void {
    this.running++;
    void (async () => action())()
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        this.running--;
        this.wake();
      });
  }

  /** Waits for a hook, and carries on without it if it waits for something that a journey never brings. */
  async patiently(hook: () => unknown): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const givenUp = new Promise<void>((resolve) => {
      const check = (): void => (this.waiting() > 0 ? void (timer = setTimeout(check, HOOK_MS)) : resolve());
      timer = setTimeout(check, HOOK_MS);
    });
    const ended = (async () => hook())().catch((error: unknown) => endsInSay(error) || Promise.reject(error));
    await Promise.race([ended, givenUp]).finally(() => clearTimeout(timer));
  }

  /** Notes that running code waits for a task, which a later step completes. */
  waitFor(task: { done: boolean }): void {
    this.waits.add(task);
    this.wake();
  }

  async rest(): Promise<void> {
    while (this.running > this.waiting()) await new Promise<void>((resolve) => this.sleepers.push(resolve));
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure.error;
  }

  private wake(): void {
    for (const resolve of this.sleepers.splice(0)) resolve();
  }

  private waiting(): number {
    return [...this.waits].filter(({ done }) => !done).length;
  }
}
