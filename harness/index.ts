import type { CheckedContract } from './model/checked-contract.js';
import type { Contract as Shape, Question } from './model/contract.js';
import type { CheckOptions, Report } from './model/report.js';
import type { names } from './names.js';

export type { Journey, Question, Step, Wording } from './model/contract.js';
export type { PlainTool, ToolContext } from './model/framework.js';
export type { CheckOptions, Finding, Report, Severity } from './model/report.js';

type FrameworkName = (typeof names.frameworks)[number];

/** What one receiver needs from one agent. */
export type Contract = Shape<FrameworkName>;

/** Gives a contract its types, and does nothing else. The ids of its questions stay known to one that spreads it. */
export function defineContract<
  Framework extends FrameworkName,
  Rule extends string = never,
  Asked extends string = never,
  Promised extends string = never,
>(
  contract: CheckedContract<typeof names, Framework, Rule, Asked, Promised>,
): Contract & { questions?: Record<Asked, Question> } {
  return contract as never;
}

/** Does what `deskcheck check` does, and gives the report that `--json` prints. Bad input is reported, not thrown. */
export async function check(options?: CheckOptions): Promise<Report> {
  return (await import('./commands/check.js')).check(options);
}
