import { loadContract } from '../contract/load.js';
import { contractId } from '../contract/locate.js';
import { completeContract } from '../frameworks/contract.js';
import type { Evidence } from '../model/evidence.js';
import type { ContractResult, Finding, Report } from '../model/report.js';
import { toCheckError } from '../report/status.js';
import { blanketIn, changesSinceApproval, receiptResults, routeResults, ruleIds } from '../rules/index.js';
import { gather, type GatherOptions } from './index.js';
import type { Gathered } from './measure.js';
import { reviewOf } from './review.js';
import { unreadErrors } from './unrun.js';

/** What a command does with one contract's evidence. It may add to the evidence what the store holds. */
type Conclude = (measured: Gathered) => { findings: Finding[]; changed: string[] };

function resultOf(evidence: Evidence, changed: string[]): ContractResult {
  const { spec, paths, wording, exploration, mutants } = evidence;
  const routes = routeResults(evidence);
  return {
    id: spec.id,
    file: spec.file,
    journeys: Object.keys(spec.journeys),
    ...(evidence.agent.isSimulated && { isSimulated: true }),
    questions: paths.flatMap(({ journey, verdicts, handoff }) =>
      Object.keys(handoff ? spec.questions : {}).map((id) => ({
        id,
        journey,
        status: verdicts.find((verdict) => verdict.id === id)?.status ?? 'open',
      })),
    ),
    wording: Object.entries(wording).map(([id, texts]) => ({
      id,
      texts,
      blanket: blanketIn(texts) !== undefined,
      approved: changesSinceApproval(evidence, id).length === 0,
    })),
    changed,
    ...(spec.receipts?.length && { receipts: receiptResults(evidence) }),
    ...(routes.length > 0 && { routes }),
    ...(exploration && { exploration }),
    ...(mutants && { mutants }),
  };
}

/** One contract that cannot be checked does not stop the others. */
export async function eachContract(
  report: Report,
  files: string[],
  options: GatherOptions,
  conclude: Conclude,
): Promise<void> {
  report.contracts = [];
  for (const file of files) {
    const contract = contractId(file);
    try {
      const spec = await loadContract(file, options.cwd, ruleIds, { complete: completeContract });
      const gathered = await gather(spec, options);
      if (Array.isArray(gathered)) {
        report.errors.push(...gathered.map((error) => ({ ...error, contract })));
        continue;
      }
      report.errors.push(...unreadErrors(gathered.evidence.scan).map((error) => ({ ...error, contract })));
      const { findings, changed } = conclude(gathered);
      report.findings.push(...findings);
      report.contracts.push({ ...resultOf(gathered.evidence, changed), review: reviewOf(gathered) });
    } catch (error) {
      report.errors.push({ ...toCheckError(error), contract });
    }
  }
}
