import { resolve } from 'node:path';
import type { AgentSource, Contract } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import type { Scan } from '../../model/scan.js';
import { parseArgument } from '../../notation/fact-name.js';
import { databasesIn } from '../../run/databases/index.js';
import { attempt, MERITS, type Draft } from './attempt.js';
import { candidatesOf, transferHandlers, waysIn, withTableSavers } from './candidates.js';
import { handoffBy, routesOf } from './routes.js';

const rankOf = ({ merit }: Draft): number => MERITS.indexOf(merit);

/** What the source alone suggests, for an agent that cannot be loaded yet. */
function unproven({ contract, ...rest }: Draft, scan: Scan, cwd: string): Draft {
  const own = scan.tools.filter(({ file, kind }) => !kind && rest.files.includes(resolve(cwd, file)));
  const person = Object.keys(contract.agent.handlers ?? {}).at(-1) ?? own.find(({ transfer }) => transfer)?.name;
  const [route] = person ? [] : routesOf(scan);
  const tool = person ?? route?.tool;
  const writers = contract.agent.handlers ? [] : own.filter(({ writes, transfer }) => writes.length > 0 && !transfer);
  const usual = [...writers.slice(0, 3).map(({ name }) => name), ...(tool ? [tool] : [])];
  return {
    ...rest,
    contract: {
      ...contract,
      journeys: usual.length > 0 ? { usual } : {},
      handoff: route ? handoffBy(route) : tool ? { tool } : undefined,
    },
  };
}

function attemptOrCause(
  agent: AgentSource,
  scan: Scan,
  cwd: string,
  databases?: Contract['databases'],
): Promise<Draft> {
  return attempt(agent, scan, cwd, databases).catch((error: unknown): Draft => {
    if (!(error instanceof CannotCheck)) throw error;
    return {
      contract: { agent, standIns: agent.root === undefined || undefined },
      merit: 'nothing',
      files: agent.module ? [resolve(cwd, 'specs', agent.module)] : scan.tools.map(({ file }) => resolve(cwd, file)),
      tools: [],
      obstacle: { code: error.code, message: error.message },
    };
  });
}

/**
 * Drafts a contract for the way in that shows most. All the ways to one transfer are compared. Those to a less likely
 * one are tried only if none of these ran, or a stub would be passed over for any function that sends something.
 */
async function draftOnStandIns(scan: Scan, cwd: string, onProgress?: (text: string) => void): Promise<Draft> {
  // With no tool to try, a contract for the routes as they are written is the whole draft.
  if (scan.root !== undefined && scan.tools.length === 0 && scan.agents?.length)
    return { contract: { agent: candidatesOf(scan, cwd)[0]! }, merit: 'no transfer', files: [], tools: [] };
  const groups = waysIn(scan, cwd);
  const [likeliest] = transferHandlers(scan);
  const enough = likeliest || scan.tools.some(({ transfer }) => transfer) ? 'sent' : 'no transfer';
  const hasATool = !likeliest || likeliest.kind === 'tool' || likeliest.kind === 'branch';
  let best: Draft | undefined;
  const failed = new Map<string, string>();
  for (const group of groups) {
    for (const agent of group) {
      onProgress?.(`trying ${agent.module?.replace('../', '') ?? 'the project'}`);
      const draft = await attemptOrCause(agent, scan, cwd);
      if (!best || rankOf(draft) > rankOf(best)) best = draft;
      const [tool] = Object.keys(agent.handlers ?? {}).slice(-1);
      if (tool && draft.obstacle && !failed.has(tool))
        failed.set(tool, draft.obstacle.message.replace(/^.*?: /, '').split('\n')[0]!);
      for (const [name, why] of failed) if (!best.tools.includes(name) && !best.obstacle) best.leftOut?.set(name, why);
      if (rankOf(best) >= MERITS.indexOf(enough)) return best;
    }
    // Code that only passes a flag on is no transfer, if other code acts on one.
    if (best && rankOf(best) >= MERITS.indexOf(hasATool ? 'open' : 'unsent')) break;
  }
  if (best) return best.tools.length > 0 ? best : unproven(best, scan, cwd);
  throw new CannotCheck(
    'nothing-checked',
    'No tool was found here, so no contract was drafted. Run init in the folder that holds the agent, or write a contract by hand.',
  );
}

/** The tools that save to a table are added to the way in, unless one cannot be entered or none gives a question. */
async function draftOnEngines(
  agent: AgentSource,
  scan: Scan,
  cwd: string,
  databases: Contract['databases'],
): Promise<Draft> {
  const fuller = withTableSavers(agent, scan, cwd);
  const added = Object.keys(fuller.handlers ?? {}).filter((tool) => !(tool in agent.handlers!));
  const draft = await attemptOrCause(fuller, scan, cwd, databases);
  const asked = Object.values(draft.contract.questions ?? {}).map(({ fact }) => parseArgument(fact)?.tool);
  return added.length === 0 || draft.obstacle?.code === 'tool-hung' || added.some((tool) => asked.includes(tool))
    ? draft
    : attemptOrCause(agent, scan, cwd, databases);
}

/** The best draft on stand-ins, made again on the project's own databases if its journey goes as far on those. */
export async function draftContract(scan: Scan, cwd: string, onProgress?: (text: string) => void): Promise<Draft> {
  const first = await draftOnStandIns(scan, cwd, onProgress);
  const { agent, standIns } = first.contract;
  // A Node that has node:sqlite runs that for real, with no stand-in.
  if (!standIns || !(first.callsStandIns || first.writesTables)) return first;
  const { ready, absent } = databasesIn(cwd);
  const unserved =
    absent &&
    `Stand-ins took the place of ${absent.databases.join(' and ')}, so what goes through it is unknown. Run \`${absent.install}\`, delete the draft, and run init again.`;
  if (ready.length === 0) return { ...first, unserved };
  onProgress?.(`trying it on ${ready.join(' and ')}`);
  const second = await draftOnEngines(agent, scan, cwd, Object.fromEntries(ready.map((name) => [name, {}])));
  const isUsed = Object.keys(second.contract.databases ?? {}).length > 0;
  // After a statement that the schema cannot run, the transfer takes a path that production may never take.
  const failure = second.gaps?.find(({ kind }) => kind === 'failure');
  if (isUsed && !failure && rankOf(second) >= rankOf(first)) return { ...second, unserved };
  const why =
    second.obstacle?.message.replace(/^.*?: /, '').split('\n')[0] ??
    (failure ?? second.gaps?.at(-1))?.cause ??
    (first.writesTables ? 'no query reached it. Is its client installed?' : undefined);
  const fallback =
    why && `Stand-ins took the place of ${ready.join(' and ')}, as the journey did not get as far there: ${why}`;
  return { ...first, unserved: unserved ?? fallback };
}
