import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { spokenIn } from '../../harness/notation/effects.js';
import type { Trace } from '../../harness/model/run.js';
import { startAgent } from '../run/support.js';
import { findingsFor } from '../support/agent.js';

const agent = { framework: 'livekit' as const, module: '../agent/tools.ts' };
const IMPORTS = `import { ServerOptions, cli, defineAgent, getJobContext, inference, llm, voice, workflows } from '@livekit/agents';
import { z } from 'zod';
const define = (shape, run) => llm.tool({ description: 'd', parameters: z.object(shape), execute: async (args, { ctx }) => run(args, ctx) });\n`;

const sessionOf = ({ start, steps }: Trace) => Object.assign({}, start, ...steps.map(({ writes }) => writes));
const stepsOf = (...names: string[]) => names.map((tool) => ({ tool }));

const CLINIC = `${IMPORTS}
class Billing extends voice.Agent {
  constructor() {
    super({ instructions: 'Bill', tools: { finish: define({}, (_, ctx) => { ctx.userData.by = 'billing'; return 'billed' }) } });
  }
  async onEnter() { this.session.userData.visits.push('billing') }
}
export class Front extends voice.Agent {
  constructor() {
    super({ instructions: 'Greet', tools: {
      book: define({ day: z.string(), seats: z.number().default(1) }, async (args, ctx) => {
        ctx.userData.booking = args;
        await ctx.session.say('Booked for ' + args.day);
        return { ok: true };
      }),
      cancel: define({}, () => { throw new llm.ToolError('too late') }),
      finish: define({}, (_, ctx) => { ctx.userData.by = 'front'; return 'done' }),
      pass: define({}, () => llm.handoff({ agent: new Billing(), returns: 'passing' })),
    } });
  }
  async onExit() { this.session.userData.visits.push('left front') }
}`;

test("a journey leaves the same userData, speech and results as the SDK's own loop", async () => {
  const steps = [{ tool: 'book', args: { day: 'Monday' } }, ...stepsOf('cancel', 'finish', 'pass', 'finish')];
  const loop = `import { initializeLogger, voice } from '@livekit/agents'; import { Front } from './agent/clinic.mjs';
    initializeLogger({ pretty: false, level: 'silent' });
    const script = ${JSON.stringify(steps)}.map(({ tool, args = {} }, at) => ({ input: 'turn ' + at, toolCalls: [{ name: tool, args }] }));
    const userData = { visits: [] };
    const session = new voice.AgentSession({ userData, vad: null, turnHandling: { turnDetection: null }, llm: new voice.testing.FakeLLM(script) });
    await session.start({ agent: new Front(), record: false });
    for (const { input } of script) await session.run({ userInput: input }).wait();
    const { items } = session.history;
    const results = items.filter(({ type }) => type === 'function_call_output').map(({ output, isError }) => isError ? { error: output } : JSON.parse(output));
    const spoken = items.filter(({ role }) => role === 'assistant').map(({ textContent }) => textContent);
    process.stdout.write(JSON.stringify({ userData, results, spoken }), () => process.exit());`;
  const { run, dir } = await startAgent({
    agent: { ...agent, module: '../agent/clinic.mjs' },
    tools: '',
    start: { visits: [] },
    files: { 'agent/clinic.mjs': CLINIC, 'loop.mjs': loop },
  });
  const trace = await run({ steps });
  const userData = sessionOf(trace);
  expect(userData).toEqual({ visits: ['left front', 'billing'], booking: { day: 'Monday', seats: 1 }, by: 'billing' });
  const results = trace.steps.map(({ result }) => result);
  expect(results[3]).toEqual({ returns: 'passing', receiver: { instructions: 'Bill', history: [] } });
  const real = JSON.parse(execFileSync(process.execPath, ['loop.mjs'], { cwd: dir, env: {}, encoding: 'utf8' }));
  expect(real).toEqual({
    userData,
    results: results.with(3, 'passing'),
    spoken: spokenIn(trace),
  });
});

const ENTRY = `${IMPORTS}
import * as openai from '@livekit/agents-plugin-openai'; import { VAD } from '@livekit/agents-plugin-silero';
class CrmClient { token = 'abc'; find() { return 'Ana' } }
class Data {
  #calls = 0; crm = new CrmClient(); cart = { items: [], api: new CrmClient() }; tier = 'basic'; old = 1;
  count() { return ++this.#calls }
}
const named = (id, more) => voice.Agent.create({ id, instructions: id, llm: 'openai/gpt-4.1', ...more });
export default defineAgent({
  prewarm: async (proc) => { proc.userData.vad = await VAD.load() },
  async entry(job) {
    await job.connect();
    const data = new Data();
    const email = () => voice.AgentTask.create({ instructions: 'Ask', tools: {
      give: define({ address: z.string() }, ({ address }, ctx) => ctx.session.currentAgent.complete(address)) } });
    const front = named('front', { tools: {
      who: define({}, () => 'front'),
      closure: define({}, (_, ctx) => { data.name = data.crm.find(); delete data.old; return [ctx.userData.count(), data instanceof Data, ctx.userData.name] }),
      ask: define({}, async (_, ctx) => { ctx.userData.email = await email().run() }),
      strip: define({}, () => front.updateTools([])),
      throws: define({ id: z.string().optional() }, () => { throw new Error('no such order') }),
      sums: define({}, async (_, ctx) => { try { for await (const part of ctx.session.llm.chat({})); } catch {} }),
      room: define({}, () => getJobContext().job.metadata),
    } });
    data.agents = { front, back: named('back', { tools: { who: define({}, () => 'back') }, onEnter: ({ session }) => session.say('Hello') }) };
    named('search', { tools: [new openai.WebSearch()] });
    const session = new voice.AgentSession({ userData: data, vad: job.proc.userData.vad, llm: new openai.LLM(), stt: 'deepgram/nova-3', tts: new inference.TTS({}) });
    await session.start({ agent: front, room: job.room });
    data.phone = (await job.waitForParticipant()).attributes['sip.phoneNumber'];
    await new Promise((resolve) => job.room.on('disconnected', resolve));
  },
});
cli.runApp(new ServerOptions({ agent: import.meta.filename }));`;

test('an agent that only its entry builds runs with no key, plugin or worker', async () => {
  const { run, call } = await startAgent({
    agent,
    tools: ENTRY,
    start: { tier: 'gold' },
    env: { DESKCHECK_JOB_METADATA: 'outbound' },
  });
  const trace = await run({
    steps: [...stepsOf('closure', 'ask'), { tool: 'give', args: { address: 'a@b.example' } }],
  });
  expect(trace.failure).toBeUndefined();
  expect(trace.start).toEqual({ tier: 'gold', cart: { items: [] }, old: 1, phone: '+12025550143' });
  expect(trace.steps.map(({ writes }) => writes)).toEqual([{ name: 'Ana', old: null }, {}, { email: 'a@b.example' }]);
  expect(trace.steps[0]!.result).toEqual([1, true, 'Ana']);

  const { ledger } = await run({ steps: stepsOf('who', 'back.who', 'who', 'front.who') });
  expect(ledger.map(({ payload }) => payload)).toEqual(['front', 'back', 'back', 'front']);
  expect((await run({ steps: stepsOf('strip', 'ask') })).failure).toMatchObject({ code: 'gate-closed' });
  expect((await run({ steps: stepsOf('back.who', 'room'), skipsClosed: true })).skipped).toEqual([0]);

  expect(await call('room')).toBe('outbound');
  expect(await call('throws')).toBe('tool-threw: threw: no such order');
  expect(await call('throws', { id: 4 })).toContain('its schema refuses the arguments (id: ');
  expect(await call('sums')).toContain('it asks a model');
});

test.each([
  ['{ extra: ctx.userData.order }', []],
  ["'Help the caller'", ['fact-lost order']],
])('a warm transfer from an agent that a handoff builds, with the instructions %s', async (instructions, findings) => {
  const tools = `${IMPORTS}
    const orders = () => new voice.Agent({ instructions: 'Orders', tools: {
      find: define({ id: z.string() }, ({ id }, ctx) => { ctx.userData.order = id }),
      transfer: define({}, (_, ctx) => new workflows.WarmTransferTask({ sipCallTo: '+12025550100', sipTrunkId: 't', instructions: ${instructions} }).run()),
    } });
    export const front = new voice.Agent({ instructions: 'Greet', tools: { pass: define({}, () => llm.handoff({ agent: orders() })) } });`;
  expect(
    await findingsFor({
      agent,
      tools,
      explore: { runs: 20 },
      journeys: { call: ['pass', { tool: 'find', args: { id: 'ZK-4471' } }, 'transfer'] },
      handoff: { tool: 'transfer', package: { result: 'receiver' } },
      questions: { order: { ask: 'Which order?', fact: 'order' } },
    }),
  ).toEqual(findings);
});

test.each([
  ['ctx.userData.order', []],
  ['null', ['fact-lost order']],
])('a CommonJS agent whose package holds %s', async (order, findings) => {
  const source = `const { defineAgent, llm, voice } = require('@livekit/agents'); const { z } = require('zod');
    const { LLM } = require('@livekit/agents-plugin-openai');
    const find = llm.tool({ name: 'find', description: 'd', parameters: z.object({ id: z.string() }), execute: async ({ id }, { ctx }) => { ctx.userData.order = id } });
    const transfer = llm.tool({ name: 'transfer', description: 'd', execute: async (_, { ctx }) => ({ package: { to: 'desk', order: ${order} } }) });
    module.exports = defineAgent({ entry: () =>
      new voice.AgentSession({ llm: new LLM(), userData: {} }).start({ agent: new voice.Agent({ instructions: 'Help', tools: [find, transfer] }) }) });`;
  expect(
    await findingsFor({
      agent: { ...agent, module: '../agent/tools.cjs' },
      tools: '',
      files: { 'agent/tools.cjs': source },
      journeys: { call: [{ tool: 'find', args: { id: 'ZK-4471' } }, 'transfer'] },
      questions: { order: { ask: 'Which order?', fact: 'order' } },
    }),
  ).toEqual(findings);
});

test('a task group that onEnter awaits takes its tasks in turn', async () => {
  const tools = `${IMPORTS}
    const ask = (name) => () => voice.AgentTask.create({ instructions: name, tools: [llm.tool({ name, description: 'd', onDuplicate: 'confirm',
      parameters: z.object({ text: z.string(), note: z.string().nullable() }), execute: async (args, { ctx }) => ctx.session.currentAgent.complete(args) })] });
    export class Intake extends voice.Agent {
      constructor() { super({ instructions: 'Intake' }) }
      async onEnter() {
        const group = new workflows.TaskGroup().add(ask('name'), { id: 'name', description: 'd' }).add(ask('city'), { id: 'city', description: 'd' });
        this.session.userData.answers = (await group.run()).taskResults;
      }
    }`;
  const steps = ['name', 'city'].map((tool) => ({ tool, args: { text: tool } }));
  const { run } = await startAgent({ agent, tools });
  const trace = await run({ steps });
  expect(trace.failure).toBeUndefined();
  expect(sessionOf(trace)).toEqual({
    answers: { name: { text: 'name', note: null }, city: { text: 'city', note: null } },
  });
});
