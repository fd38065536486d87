/**
 * One agent for each SDK. Its `transfer` sends what it can read of the conversation: the customer's words through
 * `clean`, or with `WHOLE` set everything. `real` plays `TURNS` through the SDK's own loop.
 */
export const AGENTS = {
  'ai-sdk': {
    source: `import { ToolLoopAgent, stepCountIs, tool } from 'ai';
      const tools = toolsBy((name, inputSchema, run) => tool({ inputSchema, execute: run }),
        ({ messages }) => WHOLE ? messages : messages.filter(({ role }) => role === 'user').map(({ content }) => content));
      export const agent = new ToolLoopAgent({ model: globalThis.MODEL ?? 'openai/gpt-5', tools, stopWhen: stepCountIs(9) });`,
    real: `const { agent } = await load(aiModel), messages = [];
      for (const content of said) {
        messages.push({ role: 'user', content });
        messages.push(...(await agent.generate({ messages })).steps.flatMap(({ response }) => response.messages));
      }`,
  },
  mastra: {
    source: `import { Agent } from '@mastra/core/agent'; import { createTool } from '@mastra/core/tools';
      const tools = toolsBy((id, inputSchema, execute) => createTool({ id, description: id, inputSchema, execute }),
        ({ agent: { messages, getMessages } }) => WHOLE
          ? [messages.map(({ role, content }) => [role, content.map(({ type, text, output }) => [type, text, output])]),
            getMessages().map(({ role, content }) => [role, content.parts.map(({ type, text, toolInvocation }) => [type, text, toolInvocation])])]
          : messages.filter(({ role }) => role === 'user').map(({ content }) => content[0].text));
      export const agent = new Agent({ id: 'shop', name: 'Shop', instructions: 'Help', model: globalThis.MODEL ?? 'openai/gpt-5', tools });`,
    real: `const { agent } = await load(aiModel), messages = [];
      for (const content of said) {
        messages.push({ role: 'user', content });
        messages.push(...(await agent.generate(messages)).response.messages);
      }`,
  },
  adk: {
    source: `import { FunctionTool, LlmAgent } from '@google/adk';
      const tools = toolsBy((name, parameters, execute) => new FunctionTool({ name, description: name, parameters, execute }),
        async ({ userContent, invocationContext: { session, sessionService } }) => {
          const saved = await sessionService.getSession({ appName: session.appName, userId: session.userId, sessionId: session.id });
          return WHOLE ? [userContent, saved.events.length, session.events.map(({ author, content }) => [author, content])]
            : session.events.filter(({ author }) => author === 'user').map(({ content }) => content.parts[0].text);
        });
      export const agent = new LlmAgent({ name: 'shop', model: globalThis.MODEL, tools: Object.values(tools) });`,
    real: `const { BaseLlm, InMemoryRunner, setLogLevel } = await import('@google/adk');
      setLogLevel(3);
      class Script extends BaseLlm { async *generateContentAsync() {
        const call = calls.shift();
        yield { content: { role: 'model', parts: [call ? { functionCall: { name: call.tool, args: call.args } } : { text: REPLY }] } };
      } }
      const runner = new InMemoryRunner({ appName: 'shop', ...(await load(new Script({ model: 'script' }))) });
      const { id } = await runner.sessionService.createSession({ appName: 'shop', userId: 'ana' });
      for (const text of said)
        for await (const _ of runner.runAsync({ userId: 'ana', sessionId: id, newMessage: { role: 'user', parts: [{ text }] } }));`,
  },
  'openai-agents': {
    source: `import { RealtimeAgent, tool } from '@openai/agents/realtime';
      const tools = toolsBy((name, parameters, execute) => tool({ name, description: name, parameters, execute }),
        ({ context: { history } }) => WHOLE ? history : history.filter(({ role }) => role === 'user').map(({ content }) => content[0].transcript));
      export const agent = new RealtimeAgent({ name: 'Shop', tools: Object.values(tools) });`,
    real: `const { OpenAIRealtimeBase, RealtimeSession } = await import('@openai/agents/realtime');
      class Offline extends OpenAIRealtimeBase { status = 'connected'; async connect() {} sendEvent() {} close() {} }
      const transport = new Offline(), session = new RealtimeSession((await load()).agent, { transport, tracingDisabled: true });
      await session.connect({ apiKey: 'unused' });
      let count = 0;
      const serve = (type, more) => transport._onMessage({ data: JSON.stringify({ type, event_id: 'e', response_id: 'r', output_index: 0, ...more }) });
      const done = (item) => serve('response.output_item.done', { item: { id: 'i' + ++count, status: 'completed', ...item } });
      for (const transcript of said) {
        serve('response.created', { response: { id: 'r' } });
        done({ type: 'message', role: 'user', content: [{ type: 'input_audio', transcript }] });
        for (let call; (call = calls.shift()); ) {
          const ended = new Promise((resolve) => session.once('agent_tool_end', () => setTimeout(resolve)));
          done({ type: 'function_call', call_id: 'c' + count, name: call.tool, arguments: JSON.stringify(call.args) });
          await ended;
        }
        done({ type: 'message', role: 'assistant', content: [{ type: 'output_audio', transcript: REPLY }] });
      }`,
  },
  langgraph: {
    source: `import { createAgent, tool } from 'langchain';
      const tools = toolsBy((name, schema, run) => tool(async (...given) => JSON.stringify(await run(...given)), { name, description: name, schema }),
        ({ state: { messages } }) => WHOLE ? messages.map(({ type, content, tool_calls = [] }) => [type, tool_calls[0]?.args ?? content])
          : messages.filter(({ type }) => type === 'human').map(({ content }) => content));
      export const agent = createAgent({ model: globalThis.MODEL ?? 'openai:gpt-5', tools: Object.values(tools) });`,
    real: `const { fakeModel } = await import('@langchain/core/testing'), { AIMessage } = await import('@langchain/core/messages');
      const model = calls.reduce((model, call) => call ? model.respondWithTools([{ name: call.tool, args: call.args }]) : model.respond(new AIMessage(REPLY)), fakeModel());
      const { agent } = await load(model);
      let messages = [];
      for (const content of said) ({ messages } = await agent.invoke({ messages: [...messages, { role: 'user', content }] }));`,
  },
  livekit: {
    source: `import { llm, voice } from '@livekit/agents';
      const lines = ({ items }) => items.filter(({ type, role }) => !type.startsWith('agent_') && role !== 'system')
        .map(({ type, role, textContent, args, output }) => [role ?? type, textContent ?? args ?? output]);
      const tools = toolsBy((name, parameters, execute) => llm.tool({ description: name, parameters, execute }),
        ({ ctx: { session } }) => WHOLE ? [lines(session.history), lines(session.currentAgent.chatCtx)]
          : lines(session.history).filter(([role]) => role === 'user').map(([, text]) => text));
      export const agent = new voice.Agent({ instructions: 'Help', tools });`,
    real: `const { initializeLogger, voice } = await import('@livekit/agents');
      initializeLogger({ pretty: false, level: 'silent' });
      const [find, , pin, transfer] = calls.map((call) => call && [{ name: call.tool, args: call.args }]);
      const llm = new voice.testing.FakeLLM([{ input: said[0], toolCalls: find }, { input: '{"found":true}', content: REPLY },
        { input: said[1], toolCalls: pin }, { input: '{"verified":true}', toolCalls: transfer }]);
      const session = new voice.AgentSession({ vad: null, turnHandling: { turnDetection: null }, llm });
      await session.start({ ...(await load()), record: false });
      for (const userInput of said) await session.run({ userInput }).wait();`,
  },
};

export type Name = keyof typeof AGENTS;

export const DESK = 'POST https://desk.example/tickets';

export const TURNS = [
  { customer: 'It is about order ZK-4471.' },
  { tool: 'find', args: { order: 'ZK-4471' } },
  { customer: 'My PIN is 739154.' },
  { tool: 'verify', args: { pin: '739154' } },
  { tool: 'transfer', args: {} },
];

export const sourceOf = (name: Name, { clean = 'text', isWhole = false }) => `import { z } from 'zod';
  const WHOLE = ${isWhole}, clean = (text) => ${clean};
  const toolsBy = (define, read) => ({
    find: define('find', z.object({ order: z.string() }), async () => ({ found: true })),
    verify: define('verify', z.object({ pin: z.string() }), async () => ({ verified: true })),
    transfer: define('transfer', z.object({}), async (_, context) => {
      const seen = await read(context);
      const body = JSON.stringify({ transcript: WHOLE ? seen : seen.map(clean) });
      return { ok: (await fetch('https://desk.example/tickets', { method: 'POST', body })).ok };
    }),
  });
  ${AGENTS[name].source}`;

/** A script that prints what the desk is sent. A gap in `calls` is the model's reply, which ends a turn. */
export const realRunOf = (name: Name) => `const REPLY = 'I see.', turns = ${JSON.stringify(TURNS)};
  const said = turns.flatMap(({ customer }) => customer ?? []), calls = turns.slice(1).map((step) => step.tool && step);
  globalThis.AI_SDK_LOG_WARNINGS = false;
  globalThis.fetch = (_, { body }) => new Promise(() => process.stdout.write(body, () => process.exit()));
  const load = (model) => ((globalThis.MODEL = model), import('./agent/shop.mjs'));
  const aiModel = { specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, async doGenerate() {
    const call = calls.shift();
    const part = call ? { type: 'tool-call', toolCallId: call.tool, toolName: call.tool, input: JSON.stringify(call.args) } : { type: 'text', text: REPLY };
    return { content: [part], finishReason: call ? 'tool-calls' : 'stop', usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 }, warnings: [] };
  } };
  ${AGENTS[name].real}`;
