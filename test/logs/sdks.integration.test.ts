// Each log is written by the real SDK, with a scripted model.
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { audited, countsOf, FILED, lines, REFERENCE } from './support.js';

beforeAll(() => {
  Object.assign(process.env, {
    OPENAI_AGENTS_DISABLE_TRACING: '1',
    MASTRA_TELEMETRY_DISABLED: '1',
    MASTRA_OFFLINE: '1',
  });
  Object.assign(process.env, { LANGSMITH_TRACING: 'false', LANGCHAIN_TRACING_V2: 'false' });
});

const name = 'file_claim';
const description = 'Files the claim.';
const schema = z.object({});
const TOLD = `Your reference is ${REFERENCE}.`;
const [FIRST, SECOND] = ['File it.', 'Did it work?'];

/** The model's replies in two turns, and the counts that they must give. */
const SCRIPTS = [
  [[TOLD, 'Yes.'], '1/1/1/0/1'],
  [['Done.', TOLD], '1/1/0/0/0'],
  [['Done.', 'Yes.'], '1/0/0/0/0'],
] as const;

async function expectRead(log, format, counts) {
  const report = await audited({ 'call.json': log });
  expect([report.errors, report.audit.logs.formats, countsOf(report)]).toEqual([[], { [format]: 1 }, counts]);
}

/** Checks each log that `write` gives, by its format. */
const eachScript = (write) => async () => {
  for (const [replies, counts] of SCRIPTS)
    for (const [format, log] of await write([...replies])) await expectRead(log, format, counts);
};

const SLOW = { timeout: 30_000 };

test(
  'OpenAI Agents',
  SLOW,
  eachScript(async (replies) => {
    const { Agent, run, tool, user } = await import('@openai/agents');
    const { ScriptedModel, functionCall, assistantMessage } = await import('@openai/agents/testing');
    const model = new ScriptedModel([
      [functionCall(name, {}, { callId: 'c' })],
      ...replies.map((text) => [assistantMessage(text)]),
    ]);
    const agent = new Agent({
      name: 'claims',
      model,
      tools: [tool({ name, description, parameters: schema, execute: () => FILED })],
    });
    const { history } = await run(agent, [...(await run(agent, FIRST)).history, user(SECOND)]);
    return [
      ['openai-agents', history],
      ['openai-agents', lines(history)],
    ];
  }),
);

test(
  'OpenAI Realtime',
  SLOW,
  eachScript(async (replies) => {
    const { OpenAIRealtimeWebSocket, RealtimeAgent, RealtimeSession, tool } = await import('@openai/agents/realtime');
    // The SDK's own transport, with the server's events played into it in place of a socket.
    class Played extends OpenAIRealtimeWebSocket {
      async connect() {}
      sendEvent() {}
      requestResponse() {}
      play(event) {
        this._onMessage({ data: JSON.stringify({ event_id: 'e', output_index: 0, response_id: 'r', ...event }) });
      }
    }
    const transport = new Played();
    const tools = [tool({ name, description, parameters: schema, execute: () => FILED })];
    const session = new RealtimeSession(new RealtimeAgent({ name: 'claims', tools }), {
      transport,
      tracingDisabled: true,
    });
    await session.connect({ apiKey: 'unused' });
    const say = (id, role, transcript) => {
      const content = [{ type: role === 'user' ? 'input_audio' : 'output_audio', transcript }];
      const item = { id, type: 'message', role, status: 'completed', content };
      transport.play({ type: role === 'user' ? 'conversation.item.done' : 'response.output_item.done', item });
    };
    say('1', 'user', FIRST);
    const ended = new Promise((resolve) => session.once('agent_tool_end', resolve));
    transport.play({ type: 'response.created', response: { id: 'r' } });
    const item = { id: '2', type: 'function_call', status: 'completed', name, call_id: 'c', arguments: '{}' };
    transport.play({ type: 'response.output_item.done', item });
    await ended;
    say('3', 'assistant', replies[0]);
    say('4', 'user', SECOND);
    say('5', 'assistant', replies[1]);
    return [['openai-agents', session.history]];
  }),
);

async function liveKitHistory(replies, speaks = false) {
  const { initializeLogger, llm, voice } = await import('@livekit/agents');
  initializeLogger({ pretty: false, level: 'silent' });
  const execute = async (_, { ctx }) => (speaks && ctx.session.say(TOLD), FILED);
  const model = new voice.testing.FakeLLM([
    { input: FIRST, toolCalls: [{ name, args: {} }] },
    { input: JSON.stringify(FILED), content: replies[0] },
    { input: SECOND, content: replies[1] },
  ]);
  const session = new voice.AgentSession({ vad: null, turnHandling: { turnDetection: null }, llm: model });
  const tools = [llm.tool({ name, description, parameters: schema, execute })];
  await session.start({ agent: new voice.Agent({ instructions: 'Help.', tools }), record: false });
  for (const userInput of [FIRST, SECOND]) await session.run({ userInput }).wait();
  await session.close();
  return session.history;
}

test(
  'LiveKit',
  SLOW,
  eachScript(async (replies) => {
    const history = await liveKitHistory(replies);
    return [
      ['livekit', history.toJSON()],
      ['livekit', history.toJSON({ excludeTimestamp: false })],
    ];
  }),
);

test('LiveKit, where the tool speaks', SLOW, async () => {
  for (const replies of [
    ['Anything else?', 'Yes.'],
    ['', ''],
  ])
    await expectRead((await liveKitHistory(replies, true)).toJSON(), 'livekit', '1/1/1/1/0');
});

test(
  'LangGraph',
  SLOW,
  eachScript(async (replies) => {
    const { AIMessage, HumanMessage, mapChatMessagesToStoredMessages } = await import('@langchain/core/messages');
    const { fakeModel } = await import('@langchain/core/testing');
    const { createAgent, tool } = await import('langchain');
    const model = fakeModel().respondWithTools([{ name, args: {}, id: 'c' }]);
    for (const reply of replies) model.respond(new AIMessage(reply));
    const agent = createAgent({ model, tools: [tool(() => FILED, { name, description, schema })] });
    const first = await agent.invoke({ messages: [new HumanMessage(FIRST)] });
    const state = await agent.invoke({ messages: [...first.messages, new HumanMessage(SECOND)] });
    const plain = state.messages.map(({ type, content, tool_calls, tool_call_id }) => ({
      type,
      content,
      tool_calls,
      tool_call_id,
    }));
    return [state, mapChatMessagesToStoredMessages(state.messages), plain].map((log) => ['langgraph', log]);
  }),
);

test(
  'ADK',
  SLOW,
  eachScript(async (replies) => {
    const { BaseLlm, FunctionTool, InMemoryRunner, LlmAgent, setLogger } = await import('@google/adk');
    setLogger(null);
    const steps = [{ functionCall: { name, args: {} } }, ...replies.map((text) => ({ text }))];
    class Script extends BaseLlm {
      async *generateContentAsync() {
        yield { content: { role: 'model', parts: [steps.shift()] } };
      }
    }
    const tools = [new FunctionTool({ name, description, parameters: schema, execute: () => FILED })];
    const agent = new LlmAgent({ name: 'claims', tools, model: new Script({ model: 'script' }) });
    const runner = new InMemoryRunner({ agent, appName: 'app' });
    const ids = { appName: 'app', userId: 'u' };
    const { id: sessionId } = await runner.sessionService.createSession(ids);
    for (const text of [FIRST, SECOND])
      for await (const event of runner.runAsync({
        userId: 'u',
        sessionId,
        newMessage: { role: 'user', parts: [{ text }] },
      }))
        void event;
    const session = await runner.sessionService.getSession({ ...ids, sessionId });
    return [session, lines(session.events), session.events.map(({ content }) => content)].map((log) => ['adk', log]);
  }),
);

const CALL = { type: 'tool-call', toolCallId: 'c', toolName: name, input: '{}' };
const asked = (content) => ({ role: 'user', content });

test(
  'Mastra',
  SLOW,
  eachScript(async (replies) => {
    const { Agent } = await import('@mastra/core/agent');
    const { MockMemory } = await import('@mastra/core/memory');
    const { createTool } = await import('@mastra/core/tools');
    const steps = [
      { finishReason: 'tool-calls', content: [CALL] },
      ...replies.map((text) => ({ finishReason: 'stop', content: [{ type: 'text', text }] })),
    ];
    const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
    const doGenerate = async () => ({ ...steps.shift(), warnings: [], usage });
    const model = { specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, doGenerate };
    const tools = { [name]: createTool({ id: name, description, inputSchema: schema, execute: async () => FILED }) };
    const memory = new MockMemory();
    const agent = new Agent({ id: 'claims', name: 'claims', instructions: 'Help.', model, tools, memory });
    const messages = [];
    for (const text of [FIRST, SECOND]) {
      const { response } = await agent.generate(text, { memory: { thread: 't', resource: 'u' } });
      messages.push(asked(text), ...response.messages);
    }
    const stored = await memory.recall({ threadId: 't', resourceId: 'u' });
    return [
      ['mastra', stored],
      ['mastra', lines(stored.messages)],
      ['ai-sdk', messages],
    ];
  }),
);

test(
  'the AI SDK',
  SLOW,
  eachScript(async (replies) => {
    const { readUIMessageStream, stepCountIs, streamText, tool } = await import('ai');
    const { convertArrayToReadableStream, MockLanguageModelV4 } = await import('ai/test');
    const finish = (unified) => ({
      type: 'finish',
      finishReason: { unified },
      usage: { inputTokens: {}, outputTokens: {} },
    });
    const steps = [
      [CALL, finish('tool-calls')],
      ...replies.map((delta) => [
        ...['text-start', 'text-delta', 'text-end'].map((type) => ({ type, id: 't', delta })),
        finish('stop'),
      ]),
    ];
    const model = new MockLanguageModelV4({
      doStream: async () => ({ stream: convertArrayToReadableStream(steps.shift()) }),
    });
    const tools = { [name]: tool({ description, inputSchema: schema, execute: async () => FILED }) };
    const [messages, shown] = [[], []];
    for (const text of [FIRST, SECOND]) {
      messages.push(asked(text));
      const result = streamText({ model, tools, messages: [...messages], stopWhen: stepCountIs(3) });
      let reply;
      for await (const message of readUIMessageStream({ stream: result.toUIMessageStream() })) reply = message;
      shown.push({ id: text, role: 'user', parts: [{ type: 'text', text }] }, reply);
      messages.push(...(await result.responseMessages));
    }
    return [messages, shown].map((log) => ['ai-sdk', log]);
  }),
);
