import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { frameworks } from '../../harness/frameworks/index.js';
import { readSteps } from '../../harness/notation/journey.js';
import { startAgent } from '../run/support.js';
import { project } from '../support/project.js';
import type { Plan, Sdk } from './sketch.js';

const DESK = 'https://desk.example/tickets';

/** A pause counts turns of the event loop, so that a busy machine cannot change the order of two calls. */
const HELPERS = `const post = (ticket) => fetch('${DESK}', { method: 'POST', body: JSON.stringify(ticket) });
const pause = async () => { for (let left = 50; left > 0; left--) await new Promise((done) => setImmediate(done)); };`;

const packagesOf = ({ imports }: Sdk) => Object.entries({ ...imports, zod: ['z'] });
const importsOf = (sdk: Sdk) =>
  packagesOf(sdk)
    .map(([name, names]) => `import { ${names.join(', ')} } from '${name}';`)
    .join('\n');

export const sourceOf = (sdk: Sdk, plan: Plan) => `${importsOf(sdk)}\n${HELPERS}\n${sdk.print(plan)}\n`;

export const contractOf = ({ framework }: Sdk, { start, journey }: Pick<Plan, 'start' | 'journey'>) => ({
  agent: { framework, module: '../agent/app.mjs', export: 'agent' },
  start,
  backend: { [`POST ${DESK}`]: { status: 201, json: {} } },
  journeys: { call: journey },
  handoff: { tool: 'transfer', package: { request: `POST ${DESK}` } },
});

/** What the desk was sent, and why the conversation broke off if it did. */
interface Outcome {
  tickets: unknown[];
  error?: string;
}

/**
 * Plays plans through the adapter. An SDK takes far longer to load than an agent to run, so one child serves them all:
 * its module, which is evaluated anew for each run, evaluates the latest agent's source with the same imports.
 */
export async function adapterLoop(sdk: Sdk) {
  const names = packagesOf(sdk).flatMap(([, names]) => names);
  const app = `import { readFileSync } from 'node:fs';\n${importsOf(sdk)}
    const body = readFileSync(new URL('body.txt', import.meta.url), 'utf8');
    export const agent = new Function('${names}', body)(${names});`;
  const contract = contractOf(sdk, { start: {}, journey: ['transfer'] });
  const { runner, run, write } = await startAgent({ ...contract, tools: '', files: { 'agent/app.mjs': app } });
  let agent;
  return async (plan: Plan): Promise<Outcome> => {
    const body = sdk.print(plan).replace('export const agent', 'const agent');
    write({ 'agent/body.txt': `'use strict';\n${HELPERS}\n${body}\nreturn agent;` });
    agent ??= await runner.describe();
    const { steps, overlap } = readSteps(plan.journey);
    const { ledger, failure } = await run({ start: plan.start, steps, plays: agent.callsInTurn ? undefined : overlap });
    const tickets = ledger.filter(({ kind }) => kind === 'request').map(({ payload }) => payload);
    return { tickets, error: failure?.message };
  };
}

/** An SDK gives the model a tool's error and goes on, so a tool that never ran shows only in the tickets. */
const REAL = `import { play } from './driver.mjs';
  process.on('message', async ({ file, plan }) => {
    const tickets = [];
    globalThis.fetch = async (_, { body }) => (tickets.push(JSON.parse(body)), Response.json({}, { status: 201 }));
    const answers = plan.turns.flat();
    const load = async (given) => (Object.assign(globalThis, given), (await import(file)).agent);
    let error;
    try {
      await play({ ...plan, load, answer: () => answers.shift() ?? [] });
    } catch (thrown) {
      error = String(thrown.stack);
    }
    process.send({ tickets, error });
  });`;

/** Plays plans through the SDK's own loop, in a process that has no code of deskcheck's. */
export function realLoop(sdk: Sdk) {
  const { dir, write } = project({ 'real.mjs': REAL, 'driver.mjs': sdk.driver });
  const env = Object.assign({}, ...frameworks.map(({ telemetryOff }) => telemetryOff));
  const child = fork(join(dir, 'real.mjs'), {
    cwd: dir,
    env,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let printed = '';
  child.stderr!.on('data', (text) => (printed += text));
  const ended = once(child, 'close').then(() => []);
  let count = 0;
  return async (plan: Plan): Promise<Outcome> => {
    const file = `./agent-${++count}.mjs`;
    write({ [file]: sourceOf(sdk, plan) });
    child.send({ file, plan }, () => {});
    const [outcome] = await Promise.race([once(child, 'message'), ended]);
    if (!outcome) throw new Error(`The real loop's process ended:\n${printed}`);
    return outcome;
  };
}
