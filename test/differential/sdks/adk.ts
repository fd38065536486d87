import { AGENTS, toolsOf, type Sdk } from '../sketch.js';

const printTool = ({ name, schema, body }) =>
  `new FunctionTool({ name: '${name}', description: 'd', parameters: ${schema}, async execute({ value }, { state, actions, invocationContext }) { ${body} return 'ok'; } })`;

export const adk: Sdk = {
  framework: 'adk',
  runs: 150,
  imports: { '@google/adk': ['AgentTool', 'FunctionTool', 'LlmAgent'] },
  settings: {
    link: ['transfer', 'action', 'tool', 'tool'],
    scope: ['', 'temp:', 'temp:', 'user:'],
    hookOn: ['neither', 'neither', 'front', 'back'],
  },
  writes: {
    set: (key) => `state.set(keys.${key}, next);`,
    update: (key) => `state.update({ [keys.${key}]: next });`,
    delta: (key) => `actions.stateDelta[keys.${key}] = next;`,
    property: (key) => `state[keys.${key}] = next;`,
    session: (key) => `invocationContext.session.state[keys.${key}] = next;`,
  },
  read: (key) => `state.get(keys.${key})`,
  remove: (key) => `state.set(keys.${key}, undefined);`,
  start: { notes: [] },
  route(to, { link }) {
    if (link === 'transfer') return { tool: 'transfer_to_agent', args: { agentName: to } };
    if (link === 'action') return { tool: `to_${to}`, args: {} };
    return to === 'back' ? { tool: 'back', args: { request: 'Help.' } } : undefined;
  },
  // ADK never saves these, though its copy of the session shows them until the turn ends. A check counts them as lost.
  hasOwnTurn: ({ action, way }) => action === 'mutate' || way === 'session',
  // A check takes ADK's calls in turn, and cannot tell that their deltas are saved only after the whole reply.
  isAlone: ({ way }) => way === 'delta',
  print(plan) {
    const { link, scope, hookOn } = plan.settings;
    const [toFront, toBack] = AGENTS.map((to) =>
      link === 'action'
        ? `\n  ${printTool({ name: `to_${to}`, schema: 'z.object({})', body: `actions.transferToAgent = '${to}';` })},`
        : '',
    );
    const hook = 'beforeAgentCallback({ state }) { state.set(keys.seat, state.get(keys.order) ?? null) }, ';
    const joined = link === 'tool' ? '\n  new AgentTool({ agent: back })]' : `${toBack}], subAgents: [back]`;
    return `const keys = { order: '${scope}order', seat: 'seat', notes: 'notes' }, model = globalThis.MODEL;
const back = new LlmAgent({ name: 'back', description: 'd', model, ${hookOn === 'back' ? hook : ''}tools: [${toolsOf(plan, 'back', printTool)}${toFront}] });
export const agent = new LlmAgent({ name: 'front', model, ${hookOn === 'front' ? hook : ''}tools: [${toolsOf(plan, 'front', printTool)}${joined} });`;
  },
  driver: `import { BaseLlm, InMemoryRunner, LogLevel, setLogLevel } from '@google/adk';
    setLogLevel(LogLevel.ERROR);
    export async function play({ load, answer, turns, start }) {
      class Script extends BaseLlm { async *generateContentAsync() {
        const calls = answer().map(({ tool, args }) => ({ functionCall: { name: tool, args } }));
        yield { content: { role: 'model', parts: calls.length > 0 ? calls : [{ text: 'I see.' }] } };
      } }
      const runner = new InMemoryRunner({ appName: 'app', agent: await load({ MODEL: new Script({ model: 'script' }) }) });
      const ids = { appName: 'app', userId: 'customer', sessionId: 'chat' };
      await runner.sessionService.createSession({ ...ids, state: start });
      for (const _ of turns)
        for await (const event of runner.runAsync({ ...ids, newMessage: { role: 'user', parts: [{ text: 'Hello.' }] } }))
          if (event.errorMessage) throw new Error(event.errorMessage);
    }`,
};
