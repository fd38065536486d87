import type { Contract } from './model/contract.js';
import type { CheckOptions, Report } from './model/report.js';

export type { Contract, Journey, Question, Step, Wording } from './model/contract.js';
export type { PlainTool, ToolContext } from './model/framework.js';
export type { CheckOptions, Finding, Report, Severity } from './model/report.js';

/** Gives a contract its types, and does nothing else. */
export function defineContract(contract: Contract): Contract {
  return contract;
}

/** Does what `deskcheck check` does, and gives the report that `--json` prints. Bad input is reported, not thrown. */
export async function check(options?: CheckOptions): Promise<Report> {
  return (await import('./commands/check.js')).check(options);
}
