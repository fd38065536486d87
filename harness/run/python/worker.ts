import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import type { Json, JsonObject } from '../../model/json.js';
import type { Failure } from '../../model/run.js';
import type { WorkerHost } from '../../model/worker-host.js';
import { ownFile } from '../../system/home.js';
import { messageOf } from '../../text/messages.js';
import { servicesOf, type Handlers, type Question } from './services.js';

const SCRIPT = ownFile('python/worker.py');
const ENVIRONMENT = {
  PYTHONHASHSEED: '0',
  PYTHONUTF8: '1',
  // The user's virtual environment is part of their tree.
  PYTHONDONTWRITEBYTECODE: '1',
  // macOS ends a forked process that asks the system for its proxies.
  OBJC_DISABLE_INITIALIZE_FORK_SAFETY: 'YES',
  no_proxy: '*',
};

interface Done {
  op: 'done';
  value?: Json;
  failure?: Failure;
  files?: Record<string, string>;
  read?: string[];
}

/** What a framework tells the worker of itself. */
interface Setup {
  /** See `python/deskcheck_worker/settings.py`. */
  settings: JsonObject;
  /** Its own answers that are the same for every tool. */
  services: Handlers;
  /** The top-level package that the worker has a stand-in for. */
  standsInFor: string;
}

/** The Python process. It carries out one order at a time, and asks its questions meanwhile. */
export class Worker {
  /** Answers the questions that depend on the run. */
  handlers: Handlers = {};
  private readonly services: Handlers;
  private readonly input: Writable;
  private readonly lines: AsyncIterator<string>;
  private state: 'starting' | 'fresh' | 'used' = 'starting';
  private failure: Error | undefined;

  constructor(
    private readonly workerHost: WorkerHost,
    private readonly setup: Setup,
  ) {
    const { spec, scratch, lose } = workerHost;
    const settings = join(scratch, 'python.json');
    writeFileSync(settings, JSON.stringify({ ...setup.settings, framework: spec.agent.framework }));
    // It leads its own group, so that it is still there to end a hung tool when this process has been killed.
    const child = spawn(spec.agent.python!, [SCRIPT, settings], {
      cwd: scratch,
      env: { ...ENVIRONMENT, ...process.env },
      detached: process.platform !== 'win32',
      stdio: ['pipe', 'pipe', 'ignore', 'pipe'],
    });
    // Or the child would take it for a program that a tool is waiting for.
    child.unref();
    child.on('error', (error) => lose(error.message));
    child.on('close', (code, signal) => lose(signal ?? `exit code ${code}`));
    this.input = child.stdin!.on('error', () => {});
    this.lines = createInterface({ input: child.stdout! })[Symbol.asyncIterator]();
    this.services = { ...setup.services, ...servicesOf(workerHost) };
  }

  /** Makes sure that the next order meets fresh modules and a fresh copy. */
  async renew(): Promise<void> {
    if (this.failure) throw this.failure;
    if (this.state === 'fresh') return;
    if (this.state === 'used') this.send({ op: 'end' });
    await this.workerHost.whileBusy(this.answer()).catch((error: Error) => Promise.reject((this.failure = error)));
    this.state = 'fresh';
  }

  order(order: { op: string; [detail: string]: Json | undefined }): Promise<Json | undefined> {
    this.send(this.state === 'fresh' ? { ...order, edited: this.workerHost.edited() } : order);
    this.state = 'used';
    return this.workerHost.whileBusy(this.answer());
  }

  /** A step asks for what the project does not have. */
  mistake(message: string): Error {
    return this.workerHost.fault({ code: 'step-invalid', message });
  }

  private send(message: object): void {
    this.input.write(`${JSON.stringify(message)}\n`);
  }

  private async answer(): Promise<Json | undefined> {
    for (;;) {
      const { value: line, done } = await this.lines.next();
      // The process has ended, and this one is about to.
      if (done) return new Promise(() => {});
      const message = JSON.parse(line) as Done | Question;
      if (message.op === 'done') return this.valueOf(message as Done);
      const reply = await this.reply(message as Question);
      if (!(message as Question).isNotice) this.send(reply);
    }
  }

  private async reply(question: Question): Promise<object> {
    this.workerHost.runningAt(question.at ?? undefined);
    try {
      return (await (this.handlers[question.op] ?? this.services[question.op])?.(question)) ?? {};
    } catch (error) {
      return { error: messageOf(Object.assign(error as Error, { at: question.at })) };
    } finally {
      this.workerHost.runningAt(undefined);
    }
  }

  private valueOf({ value, failure, files = {}, read = [] }: Done): Json | undefined {
    read.forEach(this.workerHost.onRead);
    for (const [path, text] of Object.entries(files)) this.workerHost.onFile(path, text);
    if (!failure) return value;
    throw this.workerHost.fault(explained(failure, this.workerHost.spec.agent.python!, this.setup));
  }
}

function explained({ code, message, at }: Failure, python: string, { standsInFor }: Setup): Failure {
  if (code === 'tool-threw') return { code, at, message: `threw: ${message}` };
  if (code !== 'import-missing') return { code, at, message };
  const fix =
    message.split('.')[0] === standsInFor
      ? `which deskcheck's stand-in for ${standsInFor} does not have. Import it only where it is used, or swap the module that needs it in \`mocks\``
      : `which is not installed for ${python}. Install it there, name another Python in agent.python, or swap it in \`mocks\``;
  return { code, at, message: `needs ${message}, ${fix}.` };
}
