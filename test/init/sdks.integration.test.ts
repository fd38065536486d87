import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const ORDER = 'z.object({ orderId: z.string() })';
const NONE = 'z.object({})';
const send = (order: string) =>
  `({ ok: (await fetch('https://desk.example/tickets', { method: 'POST', body: JSON.stringify({ order: ${order} ?? null }) })).ok })`;

/** In each, one tool saves `order_id`, and the transfer reads `key`. */
const agents: Record<string, (key: string) => string> = {
  plain: (key) => `
    export const pickOrder = { name: 'pick_order', parameters: ${ORDER}, execute: ({ orderId }, { memory }) => memory.set('order_id', orderId) };
    export const transfer = { name: 'transfer_to_human', execute: async (_, { memory }) => ${send(`memory.get('${key}')`)} };`,
  'openai-agents': (key) => `
    import { Agent, tool } from '@openai/agents';
    const pick = tool({ name: 'pick_order', description: 'Pick', parameters: ${ORDER}, execute: ({ orderId }, run) => { run.context.order_id = orderId; return 'ok'; } });
    const transfer = tool({ name: 'transfer_to_human', description: 'Transfer', parameters: ${NONE}, execute: async (_, run) => ${send(`run.context.${key}`)} });
    export const agent = new Agent({ name: 'Support', tools: [pick, transfer] });`,
  livekit: (key) => `
    import { llm, voice } from '@livekit/agents';
    export const agent = new voice.Agent({ instructions: 'Help.', tools: {
      pick_order: llm.tool({ description: 'Pick', parameters: ${ORDER}, execute: async ({ orderId }, { ctx }) => { ctx.userData.order_id = orderId; return 'ok'; } }),
      transfer_to_human: llm.tool({ description: 'Transfer', execute: async (_, { ctx }) => ${send(`ctx.userData.${key}`)} }),
    } });`,
  langgraph: (key) => `
    import { ToolMessage } from '@langchain/core/messages';
    import { tool } from '@langchain/core/tools';
    import { Command, getCurrentTaskInput } from '@langchain/langgraph';
    export const pick = tool(async ({ orderId }, config) =>
      new Command({ update: { order_id: orderId, messages: [new ToolMessage({ content: 'ok', tool_call_id: config.toolCall.id })] } }),
      { name: 'pick_order', description: 'Pick', schema: ${ORDER} });
    export const transfer = tool(async () => ${send(`getCurrentTaskInput().${key}`)}, { name: 'transfer_to_human', description: 'Transfer', schema: ${NONE} });`,
  adk: (key) => `
    import { FunctionTool, LlmAgent } from '@google/adk';
    const pick = new FunctionTool({ name: 'pick_order', description: 'Pick', parameters: ${ORDER}, execute: ({ orderId }, context) => { context.state.set('order_id', orderId); return { ok: true }; } });
    const transfer = new FunctionTool({ name: 'transfer_to_human', description: 'Transfer', parameters: ${NONE}, execute: async (_, context) => ${send(`context.state.get('${key}')`)} });
    export const rootAgent = new LlmAgent({ name: 'support', model: 'gemini-2.5-flash', tools: [pick, transfer] });`,
  mastra: (key) => `
    import { createTool } from '@mastra/core/tools';
    export const tools = {
      pick_order: createTool({ id: 'pick_order', description: 'Pick', inputSchema: ${ORDER}, execute: async ({ orderId }, { requestContext }) => { requestContext.set('order_id', orderId); return { ok: true }; } }),
      transfer_to_human: createTool({ id: 'transfer_to_human', description: 'Transfer', inputSchema: ${NONE}, execute: async (_, { requestContext }) => ${send(`requestContext.get('${key}')`)} }),
    };`,
  'ai-sdk': (key) => `
    import { tool } from 'ai';
    export const tools = {
      pick_order: tool({ description: 'Pick', inputSchema: ${ORDER}, execute: async ({ orderId }, { context }) => { context.order_id = orderId; return { ok: true }; } }),
      transfer_to_human: tool({ description: 'Transfer', inputSchema: ${NONE}, execute: async (_, { context }) => ${send(`context.${key}`)} }),
    };`,
};

test.each(Object.entries(agents))(
  '%s goes from init to a caught fault, and passes once it is mended',
  async (framework, source) => {
    const files = (key: string) => ({ 'src/agent.ts': `import { z } from 'zod';${source(key)}` });
    const app = project(files('orderId'));
    const drafted = await init({ cwd: app.dir });
    expect(drafted.errors).toEqual([]);
    expect(drafted.init.found).toEqual([
      `agent: ${framework}, in src/agent.ts, with 2 tools`,
      'transfer: transfer_to_human',
      'questions: order_id',
    ]);
    expect(app.read('specs/handoff.contract.ts')).not.toMatch(/.{121}/);

    const options = { cwd: app.dir, update: true, runs: 40 };
    expect(listed(await check(options))).toEqual(['fact-lost order_id', 'key-never-written orderId']);
    app.write(files('order_id'));
    // A graph gives each call of a reply the state from before that reply.
    expect(listed(await check(options))).toEqual(framework === 'langgraph' ? ['fact-raced order_id'] : []);
  },
);
