import type { Host, LiveTool, Namespace, RunFramework } from '../../model/framework.js';
import { findExported } from '../shared/exports.js';
import { inert } from '../shared/inert.js';
import { Call } from './call.js';
import { Conversation } from './conversation.js';
import { standInJob } from './job.js';
import { Receivers } from './receiver.js';
import { Roster } from './roster.js';
import { isAgent, isMarked, type Agent, type Sdk, type Tool } from './sdk.js';
import { takeStep } from './step.js';
import { offlineSdk } from './watch.js';

const SDK = '@livekit/agents';
const PLUGIN = /^@livekit\/(agents-plugin-|plugins-|noise-cancellation)/;

interface Definition {
  entry(job: object): unknown;
  prewarm?(process: object): unknown;
}

let call: Call;

const nothing = inert(() => {
  const error = new Error('it asks a model, and a run has none. Swap the module that asks it, with `mocks`.');
  call.work.fail(error);
  throw error;
});

const isDefinition = (value: object): boolean => typeof (value as Definition).entry === 'function';

/** Builds the exported subclasses of `Agent` that need no arguments. */
function buildExported(exported: unknown, sdk: Sdk): void {
  const built = new Set([...call.agents].map((agent) => agent.constructor));
  for (const value of Object.values(Object(exported) as Namespace)) {
    if (typeof value !== 'function' || built.has(value) || !(value.prototype instanceof sdk.voice.Agent)) continue;
    const before = new Set(call.agents);
    try {
      Reflect.construct(value, []);
    } catch {
      // It needs arguments, so it is left to the code that has them.
      for (const agent of call.agents) if (!before.has(agent)) call.agents.delete(agent);
    }
  }
}

/** Starts the call as the entry does, or else with the first exported agent. */
async function startCall(exported: unknown, sdk: Sdk, job: { proc: object }): Promise<void> {
  const definition = findExported<Definition>(exported, isDefinition)[0]?.[1];
  if (definition) {
    await definition.prewarm?.(job.proc);
    call.work.start(() => call.work.patiently(() => definition.entry(job)));
    await call.work.rest();
  }
  if (!call.current) {
    buildExported(exported, sdk);
    const session = call.session ?? new sdk.voice.AgentSession();
    session._userData ??= {};
    const [first = [...call.agents][0]] = findExported<Agent>(exported, isAgent).map(([, agent]) => agent);
    if (first) await call.enter(first);
  }
  await call.work.rest();
  call.sync();
}

async function tools(exported: unknown, host: Host): Promise<LiveTool[]> {
  host.onStep((step, proceed) => {
    call.talk!.take(step);
    proceed();
  });
  const sdk = (host.sdk([SDK]) ?? (await host.load(SDK))) as unknown as Sdk;
  if (host.wantsReceiver) call.receivers = new Receivers(call, sdk, host);
  call.talk = call.receivers ?? new Conversation(call, host);
  const job = standInJob(nothing);
  const inJob = <T>(action: () => T): T => (sdk.runWithJobContext ? sdk.runWithJobContext(job, action) : action());
  for (const [, agent] of findExported<Agent>(exported, isAgent)) call.add(agent);
  await inJob(() => startCall(exported, sdk, job));
  const loose = findExported<Tool>(exported, (value) => isMarked(value, 'function_tool'));
  let count = 0;
  const roster = new Roster(
    call,
    loose.map(([key, tool]) => ({ name: tool.name ?? key, tool })),
    ({ name, tool, agent }, args) =>
      inJob(async () => {
        if (agent && agent !== call.current) await call.jumpTo(agent);
        return takeStep(sdk, call, { host, name, tool, args, callId: `call_${++count}` });
      }),
  );
  roster.update();
  return roster.tools;
}

const liveKit: RunFramework = {
  takesOneCustomer: true,
  grows: true,
  hasReceivers: true,
  begin: (context) => void (call = new Call(context)),
  standIn: (specifier) => (PLUGIN.test(specifier) ? nothing : undefined),
  watch: (specifier, namespace, setUp) =>
    specifier === SDK ? offlineSdk(namespace, () => call, nothing, setUp) : namespace,
  tools,
};

export default liveKit;
