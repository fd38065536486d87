import { isAbsolute, resolve } from 'node:path';
import { toSpec } from '../../contract/load.js';
import { describeFailure } from '../../evidence/failures.js';
import { completeContract, runEntry } from '../../frameworks/index.js';
import { leadsToAPerson } from '../../guess/transfer.js';
import { listOf, unique } from '../../json/lists.js';
import type { AgentSource, Contract, Spec } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import type { CheckError } from '../../model/report.js';
import type { ToolInfo } from '../../model/run.js';
import type { Scan } from '../../model/scan.js';
import { KnownValues } from '../../probe/known-values.js';
import { Outcome } from '../../probe/outcome.js';
import { Replayer } from '../../probe/replayer.js';
import { bundleAgent } from '../../run/bundle/index.js';
import { startRunner, type AgentRunner } from '../../run/index.js';
import { readText, shownPath } from '../../system/files.js';
import { candidatesOf, isTransfer, sendsOut } from './candidates.js';
import { questionsOf } from './choose.js';
import { STAND_IN, standInFor, withFile, type StandIn } from './database.js';
import { envFor } from './env.js';
import { withDispatchers } from './home-made.js';
import { Drafter } from './journey.js';
import { outletsOf } from './outlets.js';
import { rehearse } from './rehearsal.js';
import { handoffBy, leadingTo, routesOf, type CalledRoute } from './routes.js';
import { secretsOf, type Secrets } from './secrets.js';

export const CONTRACT_FILE = 'specs/handoff.contract.ts';

export interface Draft {
  contract: Contract;
  /** The agent's own modules. */
  files: string[];
  tools: string[];
  /** Why each tool that could save something is not in the journey. */
  leftOut?: Map<string, string>;
  sent?: Secrets['sent'];
  /** The agents that other routes lead to, when the handoff is a route. */
  otherReceivers?: string[];
  /** The module that `mocks` names, which is yet to be written. */
  standIn?: StandIn;
  /** Why it does not run yet. */
  obstacle?: CheckError;
}

/** `specs/` may not exist yet, so paths start from the project instead. */
function fromProject(path: string, cwd: string): string {
  return isAbsolute(path) ? path : `./${shownPath(cwd, resolve(cwd, 'specs', path))}`;
}

function specOf({ agent, ...rest }: Contract, cwd: string): Promise<Spec> {
  const [module, root] = [agent.module, agent.root].map((path) => path && fromProject(path, cwd));
  const tools = agent.tools?.replace(/^.+(?=#)/, (path) => fromProject(path, cwd));
  const spec = toSpec({ ...rest, agent: { ...agent, module, root, tools } }, resolve(cwd, CONTRACT_FILE), cwd, '');
  return completeContract({ ...spec, dir: cwd }, cwd, []);
}

/** The agent's own modules. */
async function filesOf(agent: AgentSource, { tools }: Scan, cwd: string): Promise<string[]> {
  if (agent.root !== undefined) return unique(tools.map(({ file }) => resolve(cwd, file)));
  return (await bundleAgent(await specOf({ agent }, cwd), cwd)).files;
}

async function withRunner<T>(spec: Spec, cwd: string, use: (runner: AgentRunner) => Promise<T>): Promise<T> {
  const runner = await startRunner(spec, runEntry(spec.agent.framework), cwd);
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}

/** What the source alone suggests, for an agent that cannot be loaded yet. */
function unproven({ contract, ...rest }: Draft, scan: Scan, cwd: string): Draft {
  const own = scan.tools.filter(({ file, kind }) => !kind && rest.files.includes(resolve(cwd, file)));
  const person = own.find(({ transfer }) => transfer)?.name;
  const [route] = person ? [] : routesOf(scan);
  const tool = person ?? route?.tool;
  const writers = own.filter(({ writes, transfer }) => writes.length > 0 && !transfer).slice(0, 3);
  const usual = [...writers.map(({ name }) => name), ...(tool ? [tool] : [])];
  return {
    ...rest,
    contract: {
      ...contract,
      journeys: usual.length > 0 ? { usual } : {},
      handoff: route ? handoffBy(route) : tool ? { tool, package: { result: [] } } : undefined,
    },
  };
}

/** The questions and secrets, chosen by replaying the journey. Only a runner that knows the handoff sees its package. */
async function probed(
  contract: Contract,
  { request }: Outcome,
  tools: ToolInfo[],
  sources: string[],
  cwd: string,
): Promise<Secrets & Pick<Contract, 'questions'>> {
  const outlets = listOf(contract.handoff?.package).map((outlet) => {
    if ('call' in outlet) return { ...outlet, call: fromProject(outlet.call, cwd) };
    return 'file' in outlet ? { file: fromProject(outlet.file, cwd) } : outlet;
  });
  const handoff = contract.handoff && { ...contract.handoff, package: outlets };
  const spec = await specOf({ ...contract, handoff }, cwd);
  return withRunner(spec, cwd, async (runner) => {
    const outcome = new Outcome(request, await runner.run(request));
    const replayer = await Replayer.open(
      { spec, runner, tools, known: new KnownValues(spec, tools, [outcome], sources), written: [outcome] },
      outcome,
    );
    const { secrets, reveals, sent } = await secretsOf(replayer);
    return { questions: handoff ? await questionsOf(replayer, { secrets, sent }) : {}, secrets, reveals, sent };
  });
}

/** Drafts for a transfer to a person, or failing that for a route. A route is tried afresh, as its receiver must be watched. */
async function tryAgent(
  setting: Contract,
  scan: Scan,
  cwd: string,
  route?: CalledRoute,
): Promise<Omit<Draft, 'files'>> {
  const inserted = setting.mocks && `${Object.values(setting.mocks)[0]}#inserted`;
  const watched = inserted ? { package: { call: inserted } } : undefined;
  const spec = await specOf({ ...setting, handoff: route ? handoffBy(route) : watched }, cwd);
  return withRunner(spec, cwd, async (runner) => {
    const described = await runner.describe();
    if ('failure' in described)
      return { contract: setting, tools: [], obstacle: describeFailure(spec, described.failure, cwd) };
    const tools = described.tools.map(({ name }) => name);
    const routes = routesOf(scan, described.tools);
    const isOnlyRoute = (name: string): boolean => routes.some(({ tool }) => tool === name) && !sendsOut(scan, name);
    const tool = route?.tool ?? tools.find((name) => isTransfer(scan, name) && !isOnlyRoute(name));
    const [first] = [...routes.filter((each) => leadsToAPerson(each.tool)), ...routes];
    if (tool === undefined && first) return await tryAgent(setting, scan, cwd, first);
    const sources = runner.files.map(readText);
    const stage = { runner, scan, cwd };
    const drafter = new Drafter(
      { spec, runner, tools: described.tools, known: new KnownValues(spec, described.tools, [], sources), written: [] },
      stage,
      sources,
    );
    const saving = await drafter.stepsBefore(tool);
    const before = route ? await leadingTo(route.tool, saving, runner) : saving;
    const last = tool ?? (before.steps.length === 0 ? tools[0] : undefined);
    let outcome = last === undefined ? await rehearse(stage, before) : await drafter.bestCall(before, last);
    const isGated = outcome.trace.failure?.code === 'gate-closed';
    if (isGated) {
      const { steps } = outcome.request;
      outcome = await rehearse(stage, {
        ...outcome.request,
        steps: steps.with(-1, { ...steps.at(-1)!, force: true }),
      });
    }
    const { start, backend, steps } = outcome.request;
    const { failure } = outcome.trace;
    // One tool may lead to several agents, and its arguments then choose.
    const reached = outcome.trace.delivery ? undefined : outcome.trace.steps.at(-1)?.receivers?.at(-1);
    const taken = route && { ...route, to: reached ?? route.to };
    const outlets = tool === undefined || route ? undefined : outletsOf(outcome, scan, tool, cwd, inserted);
    const contract: Contract = {
      ...{ ...setting, start, backend },
      journeys: { usual: steps.map((step) => ('tool' in step && !step.args && !step.force ? step.tool : step)) },
      explore: drafter.stalled.length > 0 ? { skip: drafter.stalled } : undefined,
      handoff: taken ? handoffBy(taken) : tool === undefined ? undefined : { tool, package: outlets },
    };
    const { sent, ...asked } = await probed(contract, outcome, described.tools, sources, cwd);
    return {
      contract: { ...contract, ...asked },
      ...{ tools, sent, leftOut: drafter.leftOut },
      otherReceivers: taken && unique(routes.map(({ to }) => to)).filter((to) => to !== taken.to),
      obstacle: failure && describeFailure(spec, failure, cwd, ['usual', outcome.request]),
    };
  });
}

/** Tries the agent with a dummy environment, and with a stand-in for its SQL driver if it can be loaded with one. */
async function tryOffline(agent: AgentSource, scan: Scan, cwd: string): Promise<Draft> {
  const files = await filesOf(agent, scan, cwd);
  const env = envFor(scan, files, cwd);
  const standIn = agent.root === undefined ? standInFor(files.map(readText)) : undefined;
  const tried =
    standIn &&
    (await withFile(standIn, (file) => tryAgent({ agent, env, mocks: { [standIn.driver]: file } }, scan, cwd)).catch(
      (error: unknown) => {
        if (!(error instanceof CannotCheck)) throw error;
      },
    ));
  if (!standIn || !tried || tried.tools.length === 0) return { ...(await tryAgent({ agent, env }, scan, cwd)), files };
  const { handoff, mocks } = tried.contract;
  const [source] = listOf(handoff?.package);
  const moved = source &&
    'call' in source && { ...source, call: source.call.replace(mocks![standIn.driver]!, STAND_IN) };
  const contract = {
    ...tried.contract,
    mocks: { [standIn.driver]: STAND_IN },
    handoff: moved ? { ...handoff, package: moved } : handoff,
  };
  return { ...tried, contract, files, standIn };
}

/** Tries each likely way into the agent, under the same guards as a check, and drafts a contract for the best. */
export async function draftContract(scan: Scan, cwd: string): Promise<Draft> {
  // With no tool to try, a contract for the routes as they are written is the whole draft.
  if (scan.root !== undefined && scan.tools.length === 0 && scan.agents?.length)
    return { contract: { agent: candidatesOf(scan, cwd)[0]! }, files: [], tools: [] };
  const drafts: Draft[] = [];
  const candidates = withDispatchers(candidatesOf(scan, cwd), scan, cwd);
  for (const agent of candidates) {
    const draft = await tryOffline(agent, scan, cwd).catch((error: unknown): Draft => {
      if (!(error instanceof CannotCheck)) throw error;
      return {
        contract: { agent },
        files: agent.module ? [resolve(cwd, 'specs', agent.module)] : scan.tools.map(({ file }) => resolve(cwd, file)),
        tools: [],
        obstacle: { code: error.code, message: error.message },
      };
    });
    drafts.push(draft);
    if (draft.tools.length > 0 && (draft.contract.handoff || !scan.tools.some(({ transfer }) => transfer)))
      return draft;
  }
  const best = drafts.find(({ tools }) => tools.length > 0) ?? drafts[0];
  if (best) return best.tools.length > 0 ? best : unproven(best, scan, cwd);
  throw new CannotCheck(
    'nothing-checked',
    'No tool was found here, so no contract was drafted. Run init in the folder that holds the agent, or write a contract by hand.',
  );
}
