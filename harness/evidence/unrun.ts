import { createRedactor } from '../match/redact.js';
import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { CheckError } from '../model/report.js';
import type { Scan } from '../model/scan.js';
import type { Gathered } from './measure.js';
import { scanWithStore } from './scan.js';

/** One error for each file of a project that could not be read. */
export function unreadErrors({ unread = [] }: Scan): CheckError[] {
  return unread.map(({ file, line, cause }) => ({
    code: 'project-unreadable',
    message: `${file}:${line} cannot be read: ${cause}`,
  }));
}

/** The evidence for a contract with no journeys, where the source alone says what the routes do. */
export async function gatherUnrun(spec: Spec, cwd: string, mutates = false): Promise<Gathered> {
  const scan = await scanWithStore(spec, { cwd });
  const { questions, wording, secrets, receipts = [], handoff } = spec;
  const needsRun = [questions, wording, secrets, receipts].some((part) => Object.keys(part).length > 0);
  if (mutates || needsRun || handoff.outlets.length > 0)
    throw new CannotCheck('nothing-checked', `${spec.file} has no journeys, so no route was taken. Add one.`);
  if (!scan.agents?.length && !scan.unread?.length)
    throw new CannotCheck('nothing-checked', `${spec.file}: there is no agent in ${spec.agent.root}.`);
  return { evidence: { spec, scan, paths: [], wording: {} }, written: [], redactor: createRedactor([]) };
}
