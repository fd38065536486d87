import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import type { Failure } from '../model/run.js';
import { keepNewest } from '../system/files.js';
import type { ChildWorkdir } from './child-workdir.js';
import { readLines } from './lines.js';
import { CACHE, ENDED, PIPE, PROGRESS, type Order, type Setup } from './protocol.js';
import { workdirFor } from './spare.js';

const RUN_MS = 10_000;
/** Added for a child's first order, which also imports the SDK. */
const IMPORT_MS = 60_000;
const SENT_TOGETHER = 4;
/** Each change to a schema leaves an entry, of up to some megabytes. */
const MOST_CACHED = 30;

interface Pending {
  line: string;
  resolve(answer: unknown): void;
}

/** The child that runs one agent. If a run kills or stalls it, that run fails and a new child takes the rest. */
export class AgentProcess {
  private readonly workdir: ChildWorkdir;
  private readonly pending: Pending[] = [];
  private child: ChildProcess | undefined;
  /** How many orders this child has answered. */
  private answered = 0;
  private ordered = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly setup: Omit<Setup, 'scratch'>) {
    this.workdir = workdirFor(setup.spec);
  }

  /** The child's answer, or `{ failure }` if it gave none. */
  ask<Answer>(order: Order): Promise<Answer | { failure: Failure }> {
    return new Promise((resolve) => {
      const line = `${JSON.stringify(order)}\n`;
      this.pending.push({ line, resolve: resolve as Pending['resolve'] });
      if (!this.child) return this.start();
      const { pipe } = this;
      // While the child has work, orders are sent a few at a time. Each write costs as much as part of a run.
      if (this.pending.length > 1 && !pipe.writableCorked) {
        pipe.cork();
        setImmediate(() => pipe.uncork());
      }
      pipe.write(line);
      if (++this.ordered % SENT_TOGETHER === 0) pipe.uncork();
      if (this.pending.length === 1) this.watch(this.limit);
    });
  }

  async close(): Promise<void> {
    const child = this.stop();
    child?.ref();
    if (child?.pid && child.exitCode === null && child.signalCode === null) await once(child, 'exit');
    if (this.answered > 0) this.keepCache();
    this.workdir.remove();
  }

  private keepCache(): void {
    const [made, { cache }] = [join(this.workdir.folder, CACHE), this.setup];
    if (!cache || !existsSync(made)) return;
    try {
      mkdirSync(cache, { recursive: true });
      for (const name of readdirSync(made)) {
        // Another check may be reading the folder.
        copyFileSync(join(made, name), join(cache, `${name}.${process.pid}`));
        renameSync(join(cache, `${name}.${process.pid}`), join(cache, name));
      }
      keepNewest(cache, MOST_CACHED);
    } catch {
      // A cache that cannot be written costs only time.
    }
  }

  private get pipe(): Socket {
    return this.child!.stdio[PIPE] as Socket;
  }

  private get progress(): string {
    return readFileSync(join(this.workdir.folder, PROGRESS), 'utf8');
  }

  private get limit(): number {
    return this.setup.spec.timeoutMs ?? RUN_MS;
  }

  private stop(): ChildProcess | undefined {
    clearTimeout(this.timer);
    this.child = undefined;
    return this.workdir.stop();
  }

  private start(): void {
    const { workdir } = this;
    const child = workdir.child ?? workdir.start(this.setup.spec);
    this.child = child;
    this.answered = 0;
    const ended = (cause: string): void => {
      if (this.child !== child) return;
      const ending = this.progress.split(ENDED)[1]?.trim() ?? cause;
      // The system kills a process with this signal when memory runs short.
      const isInterrupted = ending === 'SIGKILL' || undefined;
      this.fail({ code: 'tool-exited', message: `ended the process (${ending})`, isInterrupted });
    };
    child.on('error', (error) => ended(error.message));
    child.on('close', (code, signal) => ended(signal ?? `exit code ${code}`));
    // A broken pipe means that the child has ended, which is reported when it closes.
    this.pipe.on('error', () => {});
    readLines(this.pipe, (line) => {
      if (this.child !== child) return;
      // An empty line says that the packages are imported, or that a run has started again.
      if (line !== '') {
        this.answered++;
        this.pending.shift()?.resolve(JSON.parse(line));
      }
      this.watch(this.limit);
    });
    const setup: Setup = { ...this.setup, scratch: workdir.folder };
    this.pipe.write([`${JSON.stringify(setup)}\n`, ...this.pending.map(({ line }) => line)].join(''));
    this.watch(this.limit + IMPORT_MS);
  }

  private watch(ms: number): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.pending.length === 0) return;
    const message = `did not finish in ${ms / 1000} s, and was stopped. If it is only slow, raise timeoutMs`;
    const timer = setTimeout(() => {
      // If this process was the busy one, as it is during a scan, the answer is waiting to be read.
      setImmediate(
        () => this.timer === timer && this.child && this.fail({ code: 'tool-hung', message, isInterrupted: true }),
      );
    }, ms);
    this.timer = timer;
  }

  private fail(failure: Failure): void {
    this.stop();
    const [order = 0, step = -1] = this.progress.split(/\s/).map(Number);
    // The child may have held back the answers to earlier orders. Those are run again.
    this.pending
      .splice(Math.max(0, order - this.answered), 1)[0]
      ?.resolve({ failure: { ...failure, step: step >= 0 ? step : undefined } });
    if (this.pending.length > 0) this.start();
  }
}
