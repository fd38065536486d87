import { toolsOf, type Sdk } from '../sketch.js';

const printTool = ({ name, schema, body }) =>
  `${name}: llm.tool({ description: 'd', parameters: ${schema}, async execute({ value }, { ctx }) { ${body} } })`;
const routeTool = (to, body) => `\n  ${printTool({ name: `to_${to}`, schema: 'z.object({})', body })},`;

export const livekit: Sdk = {
  framework: 'livekit',
  runs: 60,
  imports: { '@livekit/agents': ['defineAgent', 'inference', 'llm', 'voice'] },
  settings: { link: ['handoff', 'updateAgent', 'task'], hasTts: [true, false], hasHook: [false, true] },
  writes: {
    assign: (key) => `ctx.userData.${key} = next;`,
    replace: (key) => `ctx.session.userData = { ...ctx.userData, ${key}: next };`,
    field: (key) => `ctx.session.currentAgent.${key} = next;`,
    afterSaying: (key) => `try { ctx.session.say('Noted.'); ctx.userData.${key} = next; } catch {}`,
  },
  read: (key, way) => (way === 'field' ? `ctx.session.currentAgent.${key}` : `ctx.userData.${key}`),
  elsewhere: ['field'],
  remove: (key) => `delete ctx.userData.${key};`,
  route: (to) => ({ tool: `to_${to}`, args: {} }),
  // The SDK drops a handoff if another call ends after it, and the script would go on with tools that are not offered.
  // A task starts while the other calls still run, in an order that its timers decide.
  isAlone: ({ tool }, { link }) => tool.startsWith('to_') && link !== 'updateAgent',
  print(plan) {
    const { link, hasTts, hasHook } = plan.settings;
    const [toBack, toFront] = {
      handoff: ['return llm.handoff({ agent: back() });', 'return llm.handoff({ agent: front() });'],
      updateAgent: ['ctx.session.updateAgent(back());', 'ctx.session.updateAgent(front());'],
      task: ['await back().run();', 'ctx.session.currentAgent.complete(true);'],
    }[link];
    const hook = 'onEnter({ session: { userData } }) { userData.seat = userData.order }, ';
    return `const back = () => voice.${link === 'task' ? 'AgentTask' : 'Agent'}.create({ id: 'back', instructions: 'Help.', ${hasHook ? hook : ''}tools: {${toolsOf(plan, 'back', printTool)}${routeTool('front', toFront)} } });
const front = () => voice.Agent.create({ id: 'front', instructions: 'Help.', tools: {${toolsOf(plan, 'front', printTool)}${routeTool('back', toBack)} } });
export const agent = defineAgent({ async entry({ room }) {
  const models = { llm: globalThis.MODEL ?? new inference.LLM({ model: 'openai/gpt-5' })${hasTts ? ", tts: globalThis.TTS ?? new inference.TTS({ model: 'cartesia/sonic-3' })" : ''} };
  const session = new voice.AgentSession({ ...models, userData: { notes: [] }, vad: null, turnHandling: { turnDetection: null } });
  await session.start({ agent: front(), room, record: false });
} });`;
  },
  // A session keeps the same state from turn to turn, so each reply is asked for by an input of its own.
  driver: `import { initializeLogger, tts, voice } from '@livekit/agents';
    initializeLogger({ pretty: false, level: 'silent' });
    class Speaker extends voice.AudioOutput { clearBuffer() {} }
    class Silence extends tts.TTS {
      label = 'silence';
      stream() { return { updateInputStream() {}, close() {}, async *[Symbol.asyncIterator]() {} } }
    }
    let session;
    // A room gives its session an audio output.
    const { start } = voice.AgentSession.prototype;
    voice.AgentSession.prototype.start = function (options) {
      session = this;
      this.output.audio = new Speaker(24000);
      return start.call(this, options);
    };
    export async function play({ load, turns }) {
      const script = turns.flat().filter((calls) => calls.length > 0)
        .map((calls, at) => ({ input: 'Line ' + at, toolCalls: calls.map(({ tool, args }) => ({ name: tool, args })) }));
      const { entry } = await load({ MODEL: new voice.testing.FakeLLM(script), TTS: new Silence(24000, 1, { streaming: true }) });
      await entry({});
      for (const { input } of script) await session.run({ userInput: input }).wait();
      void session.close();
    }`,
};
