import { frameworkOf, runEntry } from '../frameworks/index.js';
import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { CheckError, CheckOptions } from '../model/report.js';
import { tableStubs } from '../notation/postgrest.js';
import { startRunner } from '../run/index.js';
import { untestedNote } from '../text/messages.js';
import { scanOfProject, withFound } from './found.js';
import { toolsLeftOut } from './left-out.js';
import type { Gathered } from './measure.js';
import { record } from './record.js';

export interface GatherOptions extends Pick<CheckOptions, 'seed' | 'runs'> {
  cwd: string;
  mutates?: boolean;
  /** `seed` and `runs` name a search beside the contract's own, and not in its place. */
  addsSearch?: boolean;
  /** Told how far a long piece of work has come. */
  onProgress?(text: string): void;
  /** Work of the caller's, done while the child runs the journeys and this process mostly waits. */
  meanwhile?(): Promise<unknown>;
}

/** A contract with what a run needs from the project: its databases' engines, and its handlers. */
export async function runnable(written: Spec, cwd: string): Promise<Spec> {
  const mayNeedEngines =
    written.databases ?? Object.values(written.journeys).some(({ backend }) => tableStubs(backend).length > 0);
  const served = mayNeedEngines ? await (await import('../run/databases/index.js')).withEngines(written, cwd) : written;
  return served.standIns ? withFound(served, await scanOfProject(served, cwd), cwd) : served;
}

/** The evidence for one contract, or the reasons why there can be none. */
export async function gather(written: Spec, options: GatherOptions): Promise<Gathered | CheckError[]> {
  const spec = await runnable(written, options.cwd);
  if (frameworkOf(spec).project?.needsNoJourney && Object.keys(spec.journeys).length === 0)
    return (await import('./unrun.js')).gatherUnrun(spec, options.cwd, options.mutates);
  const runner = await startRunner(spec, runEntry(spec.agent.framework), options.cwd);
  const { untested } = runner;
  // The version may be why the check could not be made.
  const noted = (message: string): string => [message, ...untested.map((sdk) => `${untestedNote(sdk)}.`)].join('\n');
  try {
    const described = runner.describe();
    // Tools that may reach outside are not run until their names have been checked.
    const recorded = spec.allow?.length ? undefined : record(spec, runner);
    // The probes and the rules are loaded only now, while the child imports the agent's packages.
    const { measureAll } = await import('./measure-all.js');
    const gathered = await measureAll(spec, { ...runner, described, recorded }, options);
    if (Array.isArray(gathered)) return gathered.map((error) => ({ ...error, message: noted(error.message) }));
    // Only a contract with stand-ins has had its whole project scanned.
    if (!spec.standIns) return { ...gathered, untested };
    const run = gathered.evidence.agent?.tools.map(({ name }) => name) ?? [];
    return {
      ...gathered,
      untested,
      toolsLeftOut: toolsLeftOut(spec.agent, await scanOfProject(spec, options.cwd), run),
    };
  } catch (error) {
    throw error instanceof CannotCheck ? new CannotCheck(error.code, noted(error.message)) : error;
  } finally {
    await runner.close();
  }
}
