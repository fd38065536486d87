import { AGENTS, type Sdk } from '../sketch.js';

/** The source of a language model that gives each `answer`. Mastra takes the same kind. */
export const SCRIPTED_MODEL = `let count = 0;
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const scripted = (answer) => ({ specificationVersion: 'v2', provider: 'script', modelId: 'script', supportedUrls: {}, async doGenerate() {
    const calls = answer().map(({ tool, args }) => ({ type: 'tool-call', toolCallId: 'c' + ++count, toolName: tool, input: JSON.stringify(args) }));
    const [content, finishReason] = calls.length > 0 ? [calls, 'tool-calls'] : [[{ type: 'text', text: 'I see.' }], 'stop'];
    return { content, finishReason, usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 }, warnings: [] };
  } });`;

const assign = (key) => `context.${key} = next;`;
const CONTEXT_SCHEMA = 'contextSchema: z.object({ order: z.string().nullish(), notes: z.any() }), ';

/** The SDK has no handoff, so an agent here is the set of tools that `prepareStep` makes active. */
export const aiSdk: Sdk = {
  framework: 'ai-sdk',
  runs: 100,
  imports: { ai: ['ToolLoopAgent', 'stepCountIs', 'tool'] },
  settings: { link: ['activeTools'], hasTwoContexts: [false, false, false, true], hasHook: [false, true] },
  writes: { assign, contextSchema: assign },
  read: (key) => `context.${key}`,
  remove: (key) => `delete context.${key};`,
  route: (to) => ({ tool: `to_${to}`, args: {} }),
  print({ tools, settings: { hasTwoContexts, hasHook } }) {
    const routes = AGENTS.map((to, at) => ({
      name: `to_${to}`,
      by: AGENTS[1 - at],
      schema: 'z.object({})',
      body: `active = '${to}';`,
    }));
    const all = [...tools, ...routes];
    const printed = all.map(
      ({ name, way, schema, body }) =>
        `  ${name}: tool({ inputSchema: ${schema}, ${way === 'contextSchema' ? CONTEXT_SCHEMA : ''}async execute({ value }, { context }) { ${body} return 'ok'; } }),`,
    );
    const namesOf = (agent) => JSON.stringify(all.filter(({ by }) => by === agent).map(({ name }) => name));
    return `const front = { notes: [] }, back = ${hasTwoContexts ? '{ notes: [] }' : 'front'};
let active = 'front';
export const agent = new ToolLoopAgent({ model: globalThis.MODEL ?? 'openai/gpt-5', stopWhen: stepCountIs(30), tools: {
${printed.join('\n')}
  },
  toolsContext: { ${all.map(({ name, by }) => `${name}: ${by}`).join(', ')} },
  prepareStep: () => ({ activeTools: active === 'front' ? ${namesOf('front')} : ${namesOf('back')} }),
  ${hasHook ? 'onStepEnd({ toolCalls }) { if (toolCalls.length > 0) front.seat ??= front.order },' : ''}
});`;
  },
  driver: `${SCRIPTED_MODEL}
    export async function play({ load, answer, turns }) {
      const agent = await load({ MODEL: scripted(answer) }), messages = [];
      for (const _ of turns) {
        messages.push({ role: 'user', content: 'Hello.' });
        messages.push(...(await agent.generate({ messages })).steps.flatMap(({ response }) => response.messages));
      }
    }`,
};
