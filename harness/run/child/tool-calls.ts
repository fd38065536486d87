import { suggest } from '../../guess/likely.js';
import type { CallStep, Step } from '../../model/contract.js';
import type { Host, LiveTool, RunFramework } from '../../model/framework.js';
import type { JsonObject } from '../../model/json.js';
import type { StepTrace } from '../../model/run.js';
import { takenFromResults } from '../../notation/results.js';
import { Fault } from './fault.js';
import { keysClosing } from './gate.js';
import { settle } from './guards/clock.js';
import { reseed } from './guards/random.js';
import type { Results } from './results.js';
import type { Session } from './session.js';
import { copyOf } from './to-json.js';

interface Run {
  framework: RunFramework;
  host: Host;
  session: Session;
  results: Results;
  seed: number | undefined;
}

type Ready = [tool: LiveTool, args: JsonObject];

/** Whether a model could not put this call in one reply with those around it. */
function takesItsOwnTurn([tool]: Ready, at: number, all: Ready[]): boolean {
  const isLast = at === all.length - 1;
  return tool.runsAlone === true || (at > 0 && tool.isDue?.() === false) || (!isLast && tool.handsTo !== undefined);
}

/** Finds the tool that a step names, asks its gate, and calls it. */
export class ToolCalls {
  /** The tool that was last called. */
  latest = '';
  private readonly counts = new Map<string, number>();

  /** A framework may add to `tools` during the run. */
  constructor(
    readonly tools: LiveTool[],
    private readonly run: Run,
  ) {}

  isOutOfTurn(step: Step): boolean {
    if (!('tool' in step) || step.force) return false;
    const tool = this.toolFor(step);
    return tool ? tool.isDue?.() === false : this.run.framework.grows === true;
  }

  async isClosed(step: Step): Promise<boolean> {
    const tool = 'tool' in step && !step.force ? this.toolFor(step) : undefined;
    return tool !== undefined && !(await settle(tool.isOpen()));
  }

  /** Makes the calls at once, and gives what each returned. `records` are those of their steps. */
  async make(steps: CallStep[], records: StepTrace[]): Promise<{ name: string; returned: unknown }[]> {
    const ready: Ready[] = [];
    for (const [at, step] of steps.entries()) ready.push(await this.prepare(step, records[at]!));
    const apart = ready.length > 1 ? ready.find(takesItsOwnTurn) : undefined;
    if (apart)
      throw new Fault('gate-closed', `cannot be in that reply, since ${apart[0].name} takes a turn of its own`);
    const returned = await settle(Promise.all(ready.map(([tool, args]) => tool.call(args))));
    return ready.map(([{ name }], at) => ({ name, returned: returned[at] }));
  }

  private toolFor(step: CallStep): LiveTool | undefined {
    const tool = this.tools.find(({ name }) => name === step.tool);
    return tool?.at?.(step) ?? tool;
  }

  private async prepare(step: CallStep, record: StepTrace): Promise<Ready> {
    const { framework, host, session, results, seed } = this.run;
    const tool = this.toolFor(step) ?? framework.unlisted?.(step.tool, host);
    const names = this.tools.map(({ name }) => name);
    if (!tool) throw new Fault('tool-unknown', `is not one of the agent's tools.${suggest(step.tool, names)}`);
    this.latest = step.tool;
    const nth = (this.counts.get(tool.name) ?? 0) + 1;
    this.counts.set(tool.name, nth);
    reseed(`${seed} ${tool.name} ${nth}`);
    session.takeReads();
    if (!(await settle(tool.isOpen()))) record.closed = await settle(keysClosing(tool, session));
    session.takeReads();
    if (record.closed && !step.force) throw new Fault('gate-closed', 'is called while its gate is closed');
    if (takenFromResults(step.args).length > 0) record.args = results.fill(step.args!) as JsonObject;
    const args = copyOf(record.args ?? step.args ?? {});
    return [tool, tool.parse ? ((await settle(tool.parse(args))) as JsonObject) : args];
  }
}
