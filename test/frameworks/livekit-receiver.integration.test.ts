import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { startAgent } from '../run/support.js';
import { findingsFor } from '../support/agent.js';

const agent = { framework: 'livekit' as const, module: '../agent/desk.mjs' };
const handoff = { tool: 'transfer', to: 'Billing', package: { receiver: true as const } };

/** `billing` is the body of the receiver's class, and `transfer` that of the tool. */
const desk = (transfer: string, billing = '') => ({
  'agent/desk.mjs': `import { llm, voice, workflows } from '@livekit/agents'; import { z } from 'zod';
    const define = (shape, run) => llm.tool({ description: 'd', parameters: z.object(shape), execute: async (args, { ctx }) => run(args, ctx) });
    class Billing extends voice.Agent {
      constructor(chatCtx, previous) { super({ id: 'money', instructions: 'Bill', chatCtx, tools: { note } }); this.previous = previous }
      ${billing}
    }
    const note = define({ order: z.string() }, ({ order }, ctx) => { ctx.userData.order = order; return 'noted' });
    export class Front extends voice.Agent {
      constructor() {
        super({ instructions: 'Greet', tools: { note, weather: define({}, () => 'sunny'), transfer: define({}, async (_, ctx) => { ${transfer} }) } });
      }
    }`,
});
const BARE = 'return llm.handoff({ agent: new Billing() })';
const WITH_CHAT = 'return llm.handoff({ agent: new Billing(this.chatCtx) })';
const GREETS = 'async onEnter() { this.session.generateReply() }';

const TURNS = [
  { customer: 'Hello' },
  { customer: 'It is ZK-4471', tool: 'note', args: { order: 'ZK-4471' } },
  { customer: 'How is the weather?', tool: 'weather', args: {} },
  { customer: 'Billing, please', tool: 'transfer', args: {} },
];

/** Prints the first prompt that the receiver's model gets from the SDK's own loop. */
const LOOP = `import { initializeLogger, voice } from '@livekit/agents'; import { Front } from './agent/desk.mjs';
  initializeLogger({ pretty: false, level: 'silent' });
  const turns = ${JSON.stringify(TURNS)};
  const script = turns.map(({ customer, tool, args }) => tool ? { input: customer, toolCalls: [{ name: tool, args }] } : { input: customer, content: 'I see.' });
  const model = new voice.testing.FakeLLM([...script, ...['noted', 'sunny', 'passing'].map((text) => ({ input: JSON.stringify(text), content: 'I see.' }))]);
  const chat = model.chat.bind(model);
  model.chat = (request) => {
    const [first, ...history] = request.chatCtx.items.flatMap(({ type, role, textContent, name, args, output }) =>
      type === 'message' ? { role, text: textContent } : type === 'function_call' ? { role: 'tool', text: name + '(' + args + ')' } : output ? { role: 'tool', text: output } : []);
    if (first.text.startsWith('Bill')) process.stdout.write(JSON.stringify({ instructions: first.text, history }), () => process.exit());
    return chat(request);
  };
  const session = new voice.AgentSession({ userData: {}, vad: null, turnHandling: { turnDetection: null }, llm: model });
  await session.start({ agent: new Front(), record: false });
  for (const { customer } of turns) await session.run({ userInput: customer }).wait();`;

test.each([
  [
    'a chatCtx, and an llmNode',
    WITH_CHAT,
    `${GREETS} llmNode(chat, ...rest) { chat.addMessage({ role: 'system', content: 'Be brief' }); return super.llmNode(chat, ...rest) }`,
  ],
  [
    'updateAgent, and a history that onEnter truncates',
    "ctx.session.updateAgent(new Billing(undefined, this)); return 'passing'",
    `async onEnter() {
      await this.updateChatCtx(this.previous.chatCtx.copy().truncate(8));
      this.session.generateReply({ instructions: 'The order is ' + this.session.userData.order });
    }`,
  ],
])("with %s, the receiver is given what the SDK's own loop gives it", async (_, transfer, billing) => {
  const { run, dir } = await startAgent({
    agent,
    handoff,
    tools: '',
    files: { ...desk(transfer, billing), 'loop.mjs': LOOP },
  });
  const steps = TURNS.flatMap(({ customer, tool, args }) => [{ customer }, ...(tool ? [{ tool, args }] : [])]);
  const { delivery } = await run({ steps });
  const real = JSON.parse(execFileSync(process.execPath, ['loop.mjs'], { cwd: dir, env: {}, encoding: 'utf8' }));
  expect(real.history).toContainEqual({ role: 'user', text: 'Billing, please' });
  expect(delivery?.package).toEqual(real);
});

const contract = {
  agent,
  handoff,
  tools: '',
  journeys: { bill: [{ tool: 'note', args: { order: 'ZK-4471' } }, 'transfer'] },
  questions: { order: { ask: 'Which order?', fact: 'order' } },
};

test('a handoff sends no history by default, and its twin with a chatCtx passes exploration', async () => {
  expect(await findingsFor({ ...contract, files: desk(BARE) })).toEqual(['fact-lost order']);
  const sound = { ...contract, handoff: { ...handoff, history: 'all' as const }, explore: { runs: 30 } };
  expect(await findingsFor({ ...sound, files: desk(WITH_CHAT) })).toEqual([]);
});

test("exploration does not take a fact that is only in the customer's words for lost", async () => {
  const journeys = { bill: [{ customer: 'It is ZK-4471' }, { set: { order: 'ZK-4471' } }, 'transfer'] };
  const told = { ...contract, journeys, modelSets: ['order'], explore: { runs: 10 }, files: desk(WITH_CHAT) };
  expect(await findingsFor(told)).toEqual(['fact-typed order']);
});

test("a warm transfer's briefing is the package", async () => {
  const files = desk(
    "await new workflows.WarmTransferTask({ sipCallTo: '+12025550100', sipTrunkId: 't', chatCtx: this.chatCtx }).run()",
  );
  const { run } = await startAgent({ ...contract, handoff: { ...handoff, to: 'WarmTransferTask' }, files });
  expect((await run()).delivery?.package).toEqual({ instructions: expect.stringContaining('ZK-4471'), history: [] });
});

test('an llmNode that asks a model of its own is noted as skipped', async () => {
  const files = desk(WITH_CHAT, 'async llmNode() { return null }');
  expect((await (await startAgent({ ...contract, files })).run()).steps[1]!.skipped).toEqual(['the llmNode of money']);
});
