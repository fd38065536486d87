import { toolsOf, type Sdk } from '../sketch.js';
import { SCRIPTED_MODEL } from './ai-sdk.js';

const set = (key) => `requestContext.set('${key}', next);`;
const CONTEXT_SCHEMA = 'requestContextSchema: z.object({ notes: z.array(z.string()) }), ';

const printTool = ({ name, way, schema, body }) =>
  `${name}: createTool({ id: '${name}', description: 'd', inputSchema: ${schema}, ${way === 'contextSchema' ? CONTEXT_SCHEMA : ''}async execute({ value }, { requestContext }) { ${body} return 'ok'; } })`;

export const mastra: Sdk = {
  framework: 'mastra',
  runs: 40,
  imports: { '@mastra/core/agent': ['Agent'], '@mastra/core/tools': ['createTool'] },
  settings: { link: ['tool'] },
  writes: {
    set,
    contextSchema: set,
    property: (key) => `requestContext.${key} = next;`,
    all: (key) => `requestContext.all.${key} = next;`,
  },
  read: (key) => `requestContext.get('${key}')`,
  remove: (key) => `requestContext.delete('${key}');`,
  start: { notes: [] },
  route: (to) => (to === 'back' ? { tool: 'agent-back', args: { prompt: 'Help.' } } : undefined),
  print: (plan) => `const model = globalThis.MODEL ?? 'openai/gpt-5';
const agentOf = (id, more) => new Agent({ id, name: id, description: 'd', instructions: 'Help.', model, defaultOptions: { maxSteps: 30 }, ...more });
const back = agentOf('back', { tools: {${toolsOf(plan, 'back', printTool)} } });
export const agent = agentOf('front', { agents: { back }, tools: {${toolsOf(plan, 'front', printTool)} } });`,
  driver: `import { RequestContext } from '@mastra/core/request-context';
    ${SCRIPTED_MODEL}
    export async function play({ load, answer, turns, start }) {
      const agent = await load({ MODEL: scripted(answer) }), messages = [];
      const requestContext = new RequestContext(Object.entries(start));
      for (const _ of turns) {
        messages.push({ role: 'user', content: 'Hello.' });
        messages.push(...(await agent.generate(messages, { requestContext })).response.messages);
      }
    }`,
};
