// Tries one way into an agent, under the same guards as a check, and drafts a contract from what the tools did.
import { resolve } from 'node:path';
import { toSpec } from '../../contract/load.js';
import { describeFailure } from '../../evidence/failures.js';
import { withFound } from '../../evidence/found.js';
import { completeContract, runEntry } from '../../frameworks/index.js';
import { settingFor } from '../../guess/client.js';
import { leadsToAPerson } from '../../guess/transfer.js';
import { unique } from '../../json/lists.js';
import type { AgentSource, Contract, Script, Spec } from '../../model/contract.js';
import type { Gap } from '../../model/database.js';
import type { CheckError } from '../../model/report.js';
import type { ToolInfo } from '../../model/run.js';
import type { Scan } from '../../model/scan.js';
import { KnownValues } from '../../probe/known-values.js';
import { openEndOfHandoff } from '../../probe/open-ends.js';
import { Outcome } from '../../probe/outcome.js';
import { Replayer, type ProbeContext } from '../../probe/replayer.js';
import { fieldsShowing } from '../../probe/showing.js';
import { withEngines } from '../../run/databases/index.js';
import { startRunner, type AgentRunner } from '../../run/index.js';
import { readText, shownPath } from '../../system/files.js';
import { isTransfer, sendsOut } from './candidates.js';
import { questionsOf } from './choose.js';
import { databasesOf } from './databases.js';
import { Drafter } from './journey.js';
import { rehearse } from './rehearsal.js';
import { handoffBy, leadingTo, routesOf, type CalledRoute } from './routes.js';
import { secretsOf, type Secrets } from './secrets.js';
import { saidBy } from './wording.js';

export const CONTRACT_FILE = 'specs/handoff.contract.ts';

/** How much a way in showed, the least first. */
export const MERITS = ['nothing', 'no transfer', 'failed', 'open', 'unsent', 'sent'] as const;

export interface Draft {
  contract: Contract;
  merit: (typeof MERITS)[number];
  /** The agent's own modules. */
  files: string[];
  tools: string[];
  /** Why each tool that could save something is not in the journey. */
  leftOut?: Map<string, string>;
  sent?: Secrets['sent'];
  /** Each drafted wording, with where it was found. */
  wordingFrom?: string[];
  /** The agents that other routes lead to, when the handoff is a route. */
  otherReceivers?: string[];
  engines?: Spec['engines'];
  /** Some tool did, or did not run, so a real database could show more. */
  callsStandIns?: boolean;
  writesTables?: boolean;
  /** The transfer's statements that came to nothing. */
  gaps?: Gap[];
  /** Why a database of the project is left to stand-ins, and what to do about it. */
  unserved?: string;
  /** Why it does not run yet. */
  obstacle?: CheckError;
}

const MOST_CORRECTIONS = 3;

/** `specs/` may not exist yet, so paths start from the project instead. */
async function specOf({ agent, ...rest }: Contract, scan: Scan, cwd: string): Promise<Spec> {
  const fromProject = (path: string): string => `./${shownPath(cwd, resolve(cwd, 'specs', path))}`;
  const inReference = (text: string): string => text.replace(/^\.[^#]+(?=#)/, fromProject);
  const [module, root] = [agent.module, agent.root].map((path) => path && fromProject(path));
  const handlers =
    agent.handlers &&
    Object.fromEntries(Object.entries(agent.handlers).map(([tool, text]) => [tool, inReference(text)]));
  const moved = { ...agent, module, root, handlers, tools: agent.tools && inReference(agent.tools) };
  const spec = await completeContract(
    { ...toSpec({ ...rest, agent: moved }, resolve(cwd, CONTRACT_FILE), cwd, ''), dir: cwd },
    cwd,
    [],
  );
  const served = spec.databases ? await withEngines(spec, cwd) : spec;
  return spec.standIns ? withFound(served, scan, cwd) : served;
}

async function withRunner<T>(spec: Spec, cwd: string, use: (runner: AgentRunner) => Promise<T>): Promise<T> {
  const runner = await startRunner(spec, runEntry(spec.agent.framework), cwd);
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}

function contextOf(spec: Spec, runner: AgentRunner, tools: ToolInfo[], written: Outcome[]): ProbeContext {
  return { spec, runner, tools, written, known: new KnownValues(spec, tools, written, runner.files.map(readText)) };
}

/** Takes otherwise each guess that kept the transfer from sending. */
async function corrected(context: ProbeContext, script: Script): Promise<Replayer> {
  let conditions: Record<string, boolean> = {};
  for (let round = 0; ; round++) {
    const request = { ...script, conditions };
    const outcome = new Outcome(request, await context.runner.run(request));
    const replayer = await Replayer.open({ ...context, written: [outcome] }, outcome);
    const isUnsent = outcome.trace.handoffStep !== undefined && !outcome.trace.delivery && round < MOST_CORRECTIONS;
    const { guess } = (isUnsent && (await openEndOfHandoff(replayer))) || {};
    if (!guess) return replayer;
    conditions = { ...conditions, [guess.text]: !guess.took };
  }
}

async function meritOf(replayer: Replayer): Promise<Draft['merit']> {
  const { trace, delivered, fields } = replayer.base;
  if (trace.failure) return 'failed';
  if (trace.handoffStep === undefined) return 'no transfer';
  const hasFacts = replayer.subjects.some(({ version }) => fieldsShowing(fields, version.value).length > 0);
  // The plain context was taken for something else, such as an id.
  if (trace.ledger.some(({ payload }) => JSON.stringify(payload).includes('"memory":{}'))) return 'open';
  if (trace.openEnds?.length && !(delivered && hasFacts)) return 'open';
  if (delivered) return trace.delivery!.isUnfollowed ? 'unsent' : 'sent';
  return (await openEndOfHandoff(replayer)) ? 'open' : 'unsent';
}

/** The journey that ends with a tool, through its gate if that stays closed. */
async function journeyTo(drafter: Drafter, before: Script, tool: string | undefined): Promise<Outcome> {
  const outcome = tool === undefined ? await rehearse(drafter.stage, before) : await drafter.bestCall(before, tool);
  if (outcome.trace.failure?.code !== 'gate-closed') return outcome;
  const { steps } = outcome.request;
  return rehearse(drafter.stage, { ...outcome.request, steps: steps.with(-1, { ...steps.at(-1)!, force: true }) });
}

/** Drafts for a transfer to a person, or failing that for a route. A route is tried afresh, as its receiver must be watched. */
async function tryAgent(setting: Contract, scan: Scan, cwd: string, route?: CalledRoute): Promise<Draft> {
  const names = Object.keys(setting.agent.handlers ?? {}).slice(-1);
  const transfers =
    names.length > 0
      ? names
      : scan.tools.flatMap(({ name, aliases = [] }) => [name, ...aliases]).filter((name) => isTransfer(scan, name));
  const spec = await specOf({ ...setting, handoff: route ? handoffBy(route) : { tool: transfers } }, scan, cwd);
  return withRunner(spec, cwd, async (runner) => {
    const { files } = runner;
    const described = await runner.describe();
    if ('failure' in described)
      return {
        contract: setting,
        merit: 'nothing',
        files,
        tools: [],
        callsStandIns: true,
        obstacle: describeFailure(spec, described.failure, cwd),
      };
    const tools = described.tools.map(({ name }) => name).filter(Boolean);
    const routes = routesOf(scan, described.tools);
    const isOnlyRoute = (name: string): boolean => routes.some(({ tool }) => tool === name) && !sendsOut(scan, name);
    const tool = route?.tool ?? tools.find((name) => transfers.includes(name) && !isOnlyRoute(name));
    const [first] = [...routes.filter((each) => leadsToAPerson(each.tool)), ...routes];
    if (tool === undefined && first) return tryAgent(setting, scan, cwd, first);
    const context = contextOf(spec, runner, described.tools, []);
    const drafter = new Drafter(context, { runner, spec, sought: new Set(), scan, cwd });
    const saving = await drafter.stepsBefore(unique([tool ?? '', ...transfers]));
    const before = route ? await leadingTo(route.tool, saving, runner) : saving;
    const outcome = await journeyTo(drafter, before, tool ?? (before.steps.length === 0 ? tools[0] : undefined));
    const { start, backend, steps } = outcome.request;
    // One tool may lead to several agents, and its arguments then choose.
    const reached = outcome.trace.delivery ? undefined : outcome.trace.steps.at(-1)?.receivers?.at(-1);
    if (route && reached && reached !== route.to) return tryAgent(setting, scan, cwd, { ...route, to: reached });
    const replayer = await corrected(contextOf(spec, runner, described.tools, [outcome]), outcome.request);
    const { failure } = replayer.base.trace;
    const { conditions = {} } = replayer.base.request;
    const { sent, ...hidden } = await secretsOf(replayer);
    const questions = tool === undefined ? {} : await questionsOf(replayer, { ...hidden, sent });
    const { stillNeeds, wordingFrom, ...said } = saidBy(replayer, scan, Object.keys(questions).length > 0);
    const contract: Contract = {
      ...{ ...setting, start, backend, databases: databasesOf(outcome) },
      ...(Object.keys(conditions).length > 0 && { standIns: { conditions } }),
      journeys: { usual: steps.map((step) => ('tool' in step && !step.args && !step.force ? step.tool : step)) },
      explore: drafter.stalled.length > 0 ? { skip: drafter.stalled } : undefined,
      handoff: route ? handoffBy(route) : tool === undefined ? undefined : { tool, stillNeeds },
      ...{ questions, ...hidden, ...said },
    };
    return {
      ...{ contract, files, tools, sent, wordingFrom, leftOut: drafter.leftOut },
      engines: spec.engines,
      callsStandIns: failure !== undefined || drafter.hasCalledStandIns,
      writesTables: drafter.hasWrittenTables,
      gaps: replayer.base.trace.databases?.gaps.filter(({ step }) => step === steps.length - 1),
      merit: tools.length > 0 ? await meritOf(replayer) : 'nothing',
      otherReceivers: route && unique(routes.map(({ to }) => to)).filter((to) => to !== route.to),
      obstacle: failure && describeFailure(spec, failure, cwd, ['usual', outcome.request]),
    };
  });
}

/** Python has no stand-ins, so each variable that its tools insist on gets a dummy value. */
function pythonEnv({ tools }: Scan, cwd: string): Record<string, string> {
  const source = unique(tools.map(({ file }) => file))
    .map((file) => readText(resolve(cwd, file)))
    .join('\n');
  const names = Array.from(source.matchAll(/\bos\.environ\[['"](\w+)['"]\](?! *=[^=])/g), ([, name]) => name!);
  return Object.fromEntries(
    unique(names)
      .sort()
      .map((name) => [name, settingFor(name) ?? 'test']),
  );
}

export function attempt(
  agent: AgentSource,
  scan: Scan,
  cwd: string,
  databases?: Contract['databases'],
): Promise<Draft> {
  return tryAgent(
    agent.root === undefined ? { agent, standIns: true, databases } : { agent, env: pythonEnv(scan, cwd) },
    scan,
    cwd,
  );
}
