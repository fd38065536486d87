import type { Host, LiveTool, RunFramework } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import { findExported } from '../shared/exports.js';
import { named, type Offer } from '../shared/names.js';
import { jsonSchemaOf } from '../shared/schema.js';
import { seed } from '../shared/seed.js';
import { everOffered, type State } from '../shared/suppose.js';
import { fromGemini, isAgent, isApp, isRunner, isTool, isToolset } from './sdk.js';
import type { Agent, Sdk, Tool, Toolset } from './sdk.js';
import { Turn } from './turn.js';
import { loading, watch } from './watch.js';

function schemaOf(tool: Tool): JsonObject | undefined {
  if ('~standard' in Object(tool.parameters)) return jsonSchemaOf(tool.parameters);
  const { parameters, parametersJsonSchema } = tool._getDeclaration() ?? {};
  return jsonSchemaOf(fromGemini(parametersJsonSchema ?? parameters ?? null));
}

function targetsOf({ tools, subAgents, parentAgent, ...agent }: Agent): Agent[] {
  const parent = parentAgent?.tools ? parentAgent : undefined;
  const peers = agent.disallowTransferToPeers
    ? []
    : (parent?.subAgents.filter(({ name }) => name !== agent.name) ?? []);
  return tools ? [...subAgents, ...(parent && !agent.disallowTransferToParent ? [parent] : []), ...peers] : [];
}

/** An agent, its sub-agents, the agents behind their tools, and so on. */
function reachedFrom(top: Agent): Set<Agent> {
  const agents = new Set([top]);
  for (const { subAgents, tools = [] } of agents) {
    const delegates = tools.flatMap((entry) =>
      isTool(entry) && entry.agent && isAgent(entry.agent) ? entry.agent : [],
    );
    for (const below of [...subAgents, ...delegates]) agents.add(below);
  }
  return agents;
}

/** ADK adds this tool to each request, and does not export it. One stands for that of every agent. */
function transferTool(agents: Agent[], turn: Turn, host: Host): LiveTool[] {
  const targets = new Map(agents.flatMap(targetsOf).map((agent) => [agent.name, agent]));
  const parameters = {
    type: 'object',
    properties: { agentName: { enum: [...targets.keys()] } },
    required: ['agentName'],
  };
  const tool: Tool = {
    name: 'transfer_to_agent',
    _getDeclaration: () => ({ parameters }),
    async runAsync({ args, toolContext }) {
      if (typeof args.agentName !== 'string') throw new Error('its schema refuses the arguments (agentName: Required)');
      toolContext.actions.transferToAgent = args.agentName;
      return 'Transfer queued';
    },
  };
  const call: LiveTool['call'] = (args) => {
    const senders = agents.filter((agent) => targetsOf(agent).some(({ name }) => name === args.agentName));
    return turn.call(senders.find((agent) => agent === turn.active) ?? senders[0] ?? agents[0], tool, args);
  };
  const live: LiveTool = { name: tool.name, schema: () => parameters, isOpen: () => true, call };
  const at: LiveTool['at'] = ({ args }) => ({
    ...live,
    isDue: () =>
      !host.wantsReceiver ||
      turn
        .due()
        .flatMap(targetsOf)
        .some(({ name }) => name === args?.agentName),
  });
  return targets.size > 0 ? [{ ...live, at }] : [];
}

/** The tools of one entry in an agent's `tools`. A toolset may offer one only in some sessions. */
async function toolsOf(
  entry: Tool | Toolset,
  agent: Agent | undefined,
  turn: Turn,
  host: Host,
): Promise<[Tool, LiveTool][]> {
  const list = async (values: State): Promise<[string, Tool][]> => {
    const tools = isTool(entry) ? [entry] : await entry.getTools(turn.context(agent, values));
    // The provider runs a tool that has no declaration, such as Google Search.
    return tools.filter((tool) => 'execute' in tool || tool._getDeclaration()).map((tool) => [tool.name, tool]);
  };
  const now = async (name: string): Promise<Tool | undefined> => new Map(await list(turn.view(agent))).get(name);
  const source = isToolset(entry) ? `${String(entry.getTools)}${String(entry.toolFilter)}` : '';
  return [...(await everOffered(list, host.context.state, source))].map(([name, tool]) => [
    tool,
    {
      name,
      schema: () => schemaOf(tool),
      isOpen: async () => (await now(name)) !== undefined,
      isDue: () => !host.wantsReceiver || !agent || turn.due().some(({ tools }) => tools?.includes(entry)),
      call: async (args) => turn.call(turn.ownerOf(entry) ?? agent, (await now(name)) ?? tool, args),
    },
  ]);
}

/** The tools of each agent that is exported, run or built, and of every agent below it. */
async function tools(exported: unknown, host: Host): Promise<LiveTool[]> {
  const kinds = [isTool, isToolset, isAgent, isRunner, isApp];
  const found = findExported<object>(exported, (value) => kinds.some((is) => is(value))).map(([, value]) => value);
  await loading.end(found.length > 0);
  const sdk = (host.sdk(['@google/adk']) ?? (await host.load('@google/adk'))) as unknown as Sdk;
  const { state } = host.context;
  const { built, calls } = loading;
  for (const call of calls) for (const [key, value] of Object.entries(call.state)) seed(state, key, value);
  const loose = [...found.filter(isTool), ...found.filter(isToolset)];
  const runners = [...calls.map(({ runner }) => runner), ...found.filter(isRunner)];
  const app = found.find(isApp);
  const meant = [
    ...runners.map(({ agent }) => agent),
    ...found.filter(isApp).map(({ rootAgent }) => rootAgent),
    ...found.filter(isAgent),
  ].filter(isAgent);
  const usesLoose = (agent: Agent): boolean => loose.length === 0 || loose.some((tool) => agent.tools?.includes(tool));
  const given = meant.length > 0 ? meant : built.filter(isAgent).filter(usesLoose);
  // A module's exports are in alphabetical order, which may put an agent before the one that leads to it.
  const isBelow = (agent: Agent): boolean => given.some((other) => other !== agent && reachedFrom(other).has(agent));
  const tops = given.filter((agent) => !isBelow(agent));
  const agents = new Set(tops.length > 0 ? tops : given);
  const [root] = agents;
  const runner =
    runners[0] ??
    built.filter(isRunner).find(({ agent }) => agent === root) ??
    new sdk.InMemoryRunner({ agent: root ?? new sdk.LlmAgent({ name: 'agent' }), plugins: app?.plugins });
  const turn = new Turn(sdk, host, runner, calls[0] ?? {});
  host.onStep((step, proceed) => turn.take(step, proceed));
  await turn.enter(root);
  const offers: Offer[] = [];
  for (const agent of agents) {
    for (const below of agent.subAgents) agents.add(below);
    for (const entry of agent.tools?.filter((value) => isTool(value) || isToolset(value)) ?? []) {
      for (const [identity, tool] of await toolsOf(entry, agent, turn, host)) {
        offers.push({ agent: agent.name, identity, tool });
        if (!identity.agent || !isAgent(identity.agent)) continue;
        agents.add(identity.agent);
        turn.delegates.add({ caller: agent, tool: identity, agent: identity.agent });
      }
    }
  }
  for (const entry of loose.filter((value) => ![...agents].some((agent) => agent.tools?.includes(value))))
    for (const [identity, tool] of await toolsOf(entry, undefined, turn, host)) offers.push({ identity, tool });
  return named(
    [...offers, ...transferTool([...agents], turn, host).map((tool) => ({ identity: tool, tool }))],
    host.called,
  );
}

const adk: RunFramework = {
  callsInTurn: true,
  isMute: true,
  hasReceivers: true,
  watch,
  begin: () => loading.begin(),
  hasStarted: () => loading.calls.length > 0,
  tools,
};

export default adk;
