import type { Host, LiveTool, RunFramework, ToolContext } from '../../model/framework.js';
import { findExported } from '../shared/exports.js';
import { exportedTools, named, type Offer } from '../shared/names.js';
import { Contexts } from './contexts.js';
import { Loop, type Run } from './loop.js';
import { standIn } from './models.js';
import { addRequest } from './request.js';
import { isAgent, isHosted, isTool, type Agent, type Settings, type Tool } from './sdk.js';
import { Transcript } from './transcript.js';
import { majorOf } from './versions.js';
import { listener, loading, watch } from './watch.js';

/** Remembered, since a tool's module need not import the SDK at all. */
let major: number | undefined;

/** The settings of an agent that nothing called. The session stands for its call options. */
async function settingsOf({ settings }: Agent, host: Host): Promise<Settings> {
  try {
    return {
      ...settings,
      ...(await settings.prepareCall?.({ ...settings, prompt: 'Hello', options: host.context.state })),
    };
  } catch {
    // It needs an option that the contract's `start` does not give.
    return settings;
  }
}

async function offersOf(agent: string | undefined, settings: Settings, wasSeen: boolean, run: Run): Promise<Offer[]> {
  const loop = new Loop(settings, wasSeen, run);
  const offers: Offer[] = [];
  for (const [name, tool] of Object.entries(settings.tools ?? {})) {
    if (tool && !isHosted(tool))
      offers.push({ agent, identity: tool.execute ?? tool, tool: await loop.tool(name, tool) });
  }
  return offers;
}

/** The tools of the calls that the agent made as it loaded, of its agents, and those that it exports by themselves. */
async function tools(exported: unknown, host: Host): Promise<LiveTool[]> {
  const found = findExported<Agent>(exported, isAgent);
  const loose = exportedTools<Tool>(exported, isTool, isAgent);
  await loading.end(found.length + loose.length > 0);
  major ??= majorOf(host.sdk(['ai']) ?? (await host.load('ai')));
  // Tools that are exported one by one are still in the same conversation.
  const transcript = new Transcript(host, major);
  host.onStep((step, proceed) => {
    transcript.take(step);
    proceed();
  });
  const run: Run = { host, contexts: new Contexts(host.context), transcript, major };
  const { built, calls } = loading;
  const isLoose = (tool: Tool | undefined): boolean => loose.some(([, other]) => other === tool);
  const isMeant = ({ settings }: Agent): boolean =>
    found.length === 0 && (loose.length === 0 || Object.values(settings.tools ?? {}).some(isLoose));
  const agents = [...found.map(([, agent]) => agent), ...built.filter(isMeant)];
  const nameOf = (agent: Agent | undefined, index: number): string =>
    agent?.settings.id || found.find(([, other]) => other === agent)?.[0] || `agent${index + 1}`;
  const sources = [
    ...agents.map((agent) => ({ agent, settings: calls.find((call) => call.agent === agent)?.settings })),
    ...calls.filter(({ agent }) => !agent || !agents.includes(agent)),
  ].sort((a, b) => Number(!a.settings) - Number(!b.settings));
  const offers: Offer[] = [];
  for (const [index, { agent, settings }] of sources.entries()) {
    const given = settings ?? (await settingsOf(agent!, host));
    offers.push(...(await offersOf(nameOf(agent, index), given, settings !== undefined, run)));
  }
  const unused = loose.filter(([, tool]) => !offers.some(({ identity }) => identity === (tool.execute ?? tool)));
  const maps = new Map(findExported<object>(exported, (value) => value !== exported && !isTool(value)));
  for (const [name, tool] of unused) {
    const owner = [...maps].find(([, map]) => (map as Settings)[name] === tool)?.[0];
    offers.push(...(await offersOf(owner, { tools: { [name]: tool } }, false, run)));
  }
  return named(offers, host.called);
}

function begin(context: ToolContext): void {
  addRequest(context);
  listener.speech = undefined;
  loading.begin();
}

const aiSdk: RunFramework = {
  isMute: true,
  standIn,
  watch,
  begin,
  hasStarted: () => loading.calls.length > 0,
  tools,
};

export default aiSdk;
