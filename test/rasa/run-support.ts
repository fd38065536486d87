import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { loadContract } from '../../harness/contract/load.js';
import { completeContract, runEntry } from '../../harness/frameworks/index.js';
import type { Step } from '../../harness/model/contract.js';
import type { RunRequest } from '../../harness/model/run.js';
import { startRunner } from '../../harness/run/index.js';
import { project } from '../support/project.js';
import { mantle, pyTool, type InlineProject } from '../support/rasa.js';

export const returns = (value: string) => `return ToolResult(llm_response=${value})`;

export function mantleProject(inline: InlineProject, { agent, ...contract }: Record<string, unknown> = {}) {
  const whole = { agent: { framework: 'rasa', root: '..', ...Object(agent) }, ...contract };
  return project({ ...mantle(inline), 'specs/desk.contract.ts': `export default ${JSON.stringify(whole)};` });
}

/** Starts the real runner on a project, without the scan and the rules. */
export async function startMantle(inline: InlineProject, contract = {}, prepare = (dir: string): unknown => dir) {
  const { dir } = mantleProject(inline, contract);
  prepare(dir);
  const spec = await loadContract(join(dir, 'specs/desk.contract.ts'), dir, { complete: completeContract });
  const runner = await startRunner(spec, runEntry('rasa')!, dir);
  onTestFinished(() => runner.close());
  const run = (steps: (string | Step)[], request: Partial<RunRequest> = {}) => {
    const taken = steps.map((step) => (typeof step === 'string' ? { tool: step } : step));
    return runner.run({ start: spec.start, backend: spec.backend, steps: taken, ...request });
  };
  /** The result of one tool in a run of its own, or `code: message` if the run fails. */
  const call = async (tool: string, args = {}) => {
    const { steps, failure } = await run([{ tool, args }]);
    return failure ? `${failure.code}: ${failure.message}` : steps[0]!.result;
  };
  return { dir, runner, run, call };
}

/** One skill, with a tool for each body. */
export function toolsOf(bodies: Record<string, string[]>, head = '', files = {}): InlineProject {
  const tools = Object.entries(bodies).map(([name, lines]) => pyTool(name, ...lines));
  return { skills: { desk: { tools: [head, ...tools] } }, files };
}
