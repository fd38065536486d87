import { openSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { unique } from '../../json/lists.js';
import type { RunFramework } from '../../model/framework.js';
import type { AgentInfo, Failure, ToolInfo } from '../../model/run.js';
import { expectShortRun } from '../../system/short-run.js';
import { messageOf } from '../../text/messages.js';
import { escapeJson } from '../../text/patterns.js';
import { readLines } from '../lines.js';
import { ENDED, PIPE, PROGRESS, type Order, type Setup } from '../protocol.js';
import { AgentRun, type Runtime } from './agent-run.js';
import { StubBackend } from './backend.js';
import { Fault, takeFault } from './fault.js';
import { installGuards, type Guards } from './guards/index.js';
import { Outbox } from './outbox.js';
import { Program } from './program.js';
import { Recorder } from './recorder.js';
import { workerHostOf } from './worker-host.js';

/** Wider than any order number and step, so that each note overwrites the last one whole. */
const PROGRESS_BYTES = 32;
const MOST_TRIES = 60;

const exit = process.exit.bind(process);
const pipe = new Socket({ fd: PIPE });
const outbox = new Outbox(pipe);

async function prepare(setup: Setup): Promise<Runtime> {
  const { spec } = setup;
  // This process may have been started before the contract was read.
  Object.assign(process.env, spec.env);
  const progress = openSync(join(setup.scratch, PROGRESS), 'w');
  const framework = ((await import(setup.framework)) as { default: RunFramework }).default;
  const lose = (cause: string): void => {
    writeSync(progress, `\n${ENDED} ${cause}\n`, PROGRESS_BYTES);
    exit(1);
  };
  framework.connect?.(workerHostOf(setup, () => ready!.runtime, lose));
  const recorder = new Recorder();
  const backend = new StubBackend(() => recorder.ledger, spec.standIns !== undefined);
  expectShortRun();
  const guards = installGuards(setup, backend, pipe, () => recorder.ledger);
  const program = new Program(setup, framework, guards, recorder);
  const child = { setup, guards, ledger: () => recorder.ledger, running: (frames?: number) => program.running(frames) };
  const databases = spec.engines?.length
    ? await new (await import('../databases/running.js')).Databases(child).start()
    : undefined;
  backend.databases = databases;
  await program.externals.loadEager();
  const announce = (step: number): void => void writeSync(progress, `${outbox.answered} ${step}\n`, 0);
  const steps = Object.values(spec.journeys).flatMap((journey) => journey.steps);
  const called = unique(steps.flatMap((step) => ('tool' in step ? [step.tool] : [])));
  return { spec, framework, program, backend, recorder, guards, databases, called, announce };
}

function failureOf(runtime: Runtime, thrown: unknown, step: number | undefined): Failure {
  // A guard's refusal is reported in place of the tool's error, which is usually just a result of it.
  // A mistake in the contract is the exception: no refusal caused it, and the agent survived any earlier one.
  const refusal = takeFault();
  const error = thrown instanceof Fault && thrown.code === 'export-missing' ? thrown : (refusal ?? thrown);
  const at =
    (error instanceof Fault ? error.at : undefined) ??
    runtime.program.placeOf(error) ??
    runtime.program.placeOf(thrown);
  if (error instanceof Fault) return { code: error.code, message: error.message, step, at, ...error.details };
  const { code, permission } = Object(error) as { code?: unknown; permission?: unknown };
  if (code === 'ERR_ACCESS_DENIED' && permission !== undefined) {
    const what = permission === 'FileSystemWrite' ? 'write a real file' : `use ${permission || 'a part of Node'}`;
    const message = `tried to ${what} in a way that deskcheck cannot contain, which was refused. Swap the module that does it in \`mocks\`.`;
    return { code: 'write-refused', message, step, at };
  }
  return {
    code: 'tool-threw',
    message: `threw: ${messageOf(error)}${runtime.databases?.lastMiss(step) ?? ''}`,
    step,
    at,
  };
}

/** Adds the tools that exist only once a journey has come to them. */
async function withLaterTools(runtime: Runtime, agent: AgentInfo): Promise<AgentInfo> {
  for (const journey of runtime.framework.grows ? Object.values(runtime.spec.journeys) : []) {
    const agentRun = new AgentRun(runtime, journey);
    const add = (name: string, tool: ToolInfo = { name, gates: [] }): void => {
      if (!agent.tools.some((known) => known.name === name)) agent.tools.push(tool);
    };
    const failed = await agentRun
      .load()
      .then(() => agentRun.run())
      .then(
        () => false,
        () => true,
      );
    for (const tool of (await agentRun.describe()).tools) add(tool.name, tool);
    // The journey's own run will report this failure. Its later tools are listed so that they are not reported as
    // misspelt.
    if (failed) for (const step of journey.steps) if ('tool' in step) add(step.tool);
  }
  return agent;
}

async function attempt(runtime: Runtime, order: Order): Promise<unknown> {
  const agentRun = new AgentRun(runtime, order.request);
  try {
    await agentRun.load();
    if (order.kind === 'describe') return await withLaterTools(runtime, await agentRun.describe());
    if (order.kind === 'render') return { screen: await agentRun.render(order.package) };
    await agentRun.run();
    return agentRun.finish();
  } catch (error) {
    const failure = failureOf(runtime, error, agentRun.step);
    if (order.kind === 'run') return { ...agentRun.finish(), delivery: undefined, failure };
    // One of these files may be why the agent cannot be loaded.
    return { failure, filesRead: [...runtime.guards.overlay.filesRead] };
  }
}

/** A run from which a database learnt a table, a column, the type of an id or a new statement is made again. */
async function answer(runtime: Runtime, order: Order): Promise<unknown> {
  for (let tries = 1; ; tries++) {
    const answered = await attempt(runtime, order);
    if (!runtime.databases?.wantsRunAgain || tries === MOST_TRIES) return answered;
    pipe.write('\n');
  }
}

/** Takes this machine's folders out of an answer, so that it is the same on any other. */
function portable(line: string, { scratch, spec }: Setup, { overlay }: Guards): string {
  const local = overlay.withoutWorkdirs(line).replaceAll(escapeJson(scratch), '<scratch>');
  // A folder as short as `/app` also turns up in URLs.
  return spec.root.lastIndexOf('/') === 0 ? local : local.replaceAll(`${escapeJson(spec.root)}/`, './');
}

/** The lines read so far. The first is the setup. */
let lines = 0;
let ready: { setup: Setup; runtime: Runtime } | undefined;

async function handle(line: string): Promise<void> {
  if (!ready) {
    const setup = JSON.parse(line) as Setup;
    ready = { setup, runtime: await prepare(setup) };
    pipe.write('\n');
    return;
  }
  const { setup, runtime } = ready;
  const reply = JSON.stringify(await answer(runtime, JSON.parse(line) as Order));
  outbox.add(portable(reply, setup, runtime.guards), lines - 1);
}

let queue = Promise.resolve();
readLines(pipe, (line) => {
  lines++;
  queue = queue.then(() => handle(line)).catch(() => exit(70));
});
pipe.on('close', () => exit(0));
