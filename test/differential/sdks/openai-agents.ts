import { toolsOf, type Sdk } from '../sketch.js';

const printTool = ({ name, schema, body }) =>
  `tool({ name: '${name}', description: 'd', parameters: ${schema}, async execute({ value }, run) { ${body} } })`;

export const openAiAgents: Sdk = {
  framework: 'openai-agents',
  runs: 100,
  imports: { '@openai/agents': ['Agent', 'handoff', 'tool'] },
  settings: { link: ['handoff', 'tool'], hasHook: [false, true], nested: ['plain', 'parameters', 'context'] },
  writes: {
    assign: (key) => `run.context.${key} = next;`,
    replace: (key) => `run.context = { ...run.context, ${key}: next };`,
    copy: (key) => `Object.assign({ ...run.context }, { ${key}: next });`,
  },
  read: (key) => `run.context.${key}`,
  remove: (key) => `delete run.context.${key};`,
  start: { notes: [] },
  route(to, { link }) {
    if (link === 'handoff') return { tool: `transfer_to_${to}`, args: {} };
    return to === 'back' ? { tool: 'ask_back', args: { input: 'Help.' } } : undefined;
  },
  print(plan) {
    const { link, hasHook, nested } = plan.settings;
    const hook = 'onHandoff({ context }) { context.seat = context.order }, inputType: z.object({})';
    const options = {
      plain: '',
      parameters: 'parameters: z.object({ input: z.string() })',
      context: 'runOptions: { context: { notes: [] } }',
    };
    const joined = {
      handoff: `agent.handoffs.push(${hasHook ? `handoff(back, { ${hook} })` : 'back'});\nback.handoffs.push(agent);`,
      tool: `agent.tools.push(back.asTool({ toolName: 'ask_back', ${options[nested]} }));`,
    };
    return `const back = new Agent({ name: 'back', model: globalThis.MODEL, tools: [${toolsOf(plan, 'back', printTool)}] });
export const agent = new Agent({ name: 'front', model: globalThis.MODEL, tools: [${toolsOf(plan, 'front', printTool)}] });
${joined[link]}`;
  },
  driver: `import { Usage, run } from '@openai/agents';
    export async function play({ load, answer, turns, start }) {
      let count = 0;
      const words = { type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text: 'I see.' }] };
      const MODEL = { async getResponse() {
        const calls = answer().map(({ tool, args }) =>
          ({ type: 'function_call', callId: 'c' + ++count, name: tool, arguments: JSON.stringify(args) }));
        return { usage: new Usage(), output: calls.length > 0 ? calls : [words] };
      } };
      let result = { lastAgent: await load({ MODEL }), history: [] };
      for (const _ of turns)
        result = await run(result.lastAgent, [...result.history, { role: 'user', content: 'Hello.' }], { context: start, maxTurns: 30 });
    }`,
};
