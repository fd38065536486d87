import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import type { Failure } from '../model/run.js';
import { ownFile } from '../value/home.js';
import { makeScratch } from '../value/scratch.js';
import { environmentFor, mayExec } from './environment.js';
import { readLines } from './lines.js';
import { ENDED, PIPE, PROGRESS, type Order, type Setup } from './protocol.js';

const MAIN = ownFile('dist/run/child/main.js');
/** The first resolves an SDK from the user's project. The others suit runs that each make a program's worth of garbage. */
const FLAGS = ['--experimental-import-meta-resolve', '--min-semi-space-size=64', '--max-semi-space-size=64'];
const RUN_MS = 10_000;
/** Added for a child's first order, which also imports the SDK. */
const IMPORT_MS = 60_000;

interface Pending {
  line: string;
  patienceMs?: number;
  resolve(answer: unknown): void;
}

/** The child that runs one agent. If a run kills or stalls it, that run fails and a new child takes the rest. */
export class AgentProcess {
  private readonly scratch = makeScratch();
  private readonly pending: Pending[] = [];
  private child: ChildProcess | undefined;
  /** How many orders this child has answered. */
  private answered = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly cleanUp = (): void => {
    this.stop();
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  };

  constructor(private readonly setup: Omit<Setup, 'scratch'>) {
    for (const folder of ['home', 'tmp']) mkdirSync(join(this.scratch, folder));
    process.on('exit', this.cleanUp);
  }

  /** The child's answer, or `{ failure }` if it gave none. */
  ask<Answer>(order: Order): Promise<Answer | { failure: Failure }> {
    return new Promise((resolve) => {
      const line = `${JSON.stringify(order)}\n`;
      this.pending.push({ line, patienceMs: order.request.patienceMs, resolve: resolve as Pending['resolve'] });
      if (!this.child) return this.start();
      const { pipe } = this;
      if (this.pending.length > 1 && !pipe.writableCorked) {
        // While the child has work, orders that are given together are sent together.
        pipe.cork();
        setImmediate(() => pipe.uncork());
      }
      pipe.write(line);
      if (this.pending.length === 1) this.watch(this.limit);
    });
  }

  async close(): Promise<void> {
    const child = this.stop();
    if (child?.pid && child.exitCode === null && child.signalCode === null) await once(child, 'exit');
    process.off('exit', this.cleanUp);
    this.cleanUp();
  }

  private get pipe(): Duplex {
    return this.child!.stdio[PIPE] as Duplex;
  }

  private get progress(): string {
    return readFileSync(join(this.scratch, PROGRESS), 'utf8');
  }

  private get limit(): number {
    // The child may be further on than its answers, so the shorter limit holds only if every order has it.
    return (
      this.setup.spec.timeoutMs ??
      (this.pending.every(({ patienceMs }) => patienceMs) ? this.pending[0]?.patienceMs : undefined) ??
      RUN_MS
    );
  }

  /** A child that may start programs leads its own process group, so that they end with it. */
  private get leadsGroup(): boolean {
    return process.platform !== 'win32' && mayExec(this.setup.spec);
  }

  private stop(): ChildProcess | undefined {
    const { child } = this;
    clearTimeout(this.timer);
    this.child = undefined;
    try {
      if (child?.pid && this.leadsGroup) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The whole group has ended already.
    }
    child?.kill('SIGKILL');
    return child;
  }

  private start(): void {
    writeFileSync(join(this.scratch, PROGRESS), '');
    const child = spawn(process.execPath, [...FLAGS, MAIN], {
      cwd: this.scratch,
      env: environmentFor(this.setup.spec, this.scratch),
      detached: this.leadsGroup,
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    });
    this.child = child;
    this.answered = 0;
    const ended = (cause: string): void => {
      if (this.child !== child) return;
      this.fail('tool-exited', `ended the process (${this.progress.split(ENDED)[1]?.trim() ?? cause})`);
    };
    child.on('error', (error) => ended(error.message));
    child.on('close', (code, signal) => ended(signal ?? `exit code ${code}`));
    // A broken pipe means that the child has ended, which is reported when it closes.
    this.pipe.on('error', () => {});
    readLines(this.pipe, (line) => {
      if (this.child !== child) return;
      // An empty line says that the packages are imported.
      if (line !== '') {
        this.answered++;
        this.pending.shift()?.resolve(JSON.parse(line));
      }
      this.watch(this.limit);
    });
    const setup: Setup = { ...this.setup, scratch: this.scratch };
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
      setImmediate(() => this.timer === timer && this.child && this.fail('tool-hung', message));
    }, ms);
    this.timer = timer;
  }

  private fail(code: string, message: string): void {
    this.stop();
    const [order = 0, step = -1] = this.progress.split(/\s/).map(Number);
    // The child may have held back the answers to earlier orders. Those are run again.
    this.pending
      .splice(Math.max(0, order - this.answered), 1)[0]
      ?.resolve({ failure: { code, message, step: step >= 0 ? step : undefined } });
    if (this.pending.length > 0) this.start();
  }
}
