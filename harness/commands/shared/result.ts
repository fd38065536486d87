import type { Gathered } from '../../evidence/measure.js';
import type { ContractResult, Finding } from '../../model/report.js';
import { blanketIn, changesSinceApproval, receiptResults, routeResults } from '../../rules/index.js';
import { linesOf, variantsOf } from '../../rules/shared/promises.js';
import { reviewOf } from './review.js';

/** What a report says of one contract. `changed` lists the stored files that were written or removed. */
export function resultOf(gathered: Gathered, findings: Finding[], changed: string[]): ContractResult {
  const { evidence, untested, toolsLeftOut } = gathered;
  const { spec, paths, wording, exploration, mutants } = evidence;
  const routes = routeResults(evidence);
  return {
    id: spec.id,
    file: spec.file,
    journeys: Object.keys(spec.journeys),
    ...(evidence.agent?.isSimulated && { isSimulated: true }),
    ...(untested?.length && { untested }),
    ...(toolsLeftOut && { leftOut: toolsLeftOut }),
    questions: paths.flatMap(({ journey, verdicts, handoff }) =>
      Object.keys(handoff ? spec.questions : {}).map((id) => ({
        id,
        journey,
        status: verdicts.find((verdict) => verdict.id === id)?.status ?? (handoff!.openEnd ? 'unknown' : 'open'),
      })),
    ),
    wording: Object.entries(wording).map(([id, texts]) => ({
      id,
      texts,
      variants: variantsOf(evidence, id).map(({ text }) => text),
      blanket: blanketIn(linesOf(evidence, id)) !== undefined,
      approved: !changesSinceApproval(evidence, id),
    })),
    changed,
    ...(spec.receipts?.length && { receipts: receiptResults(evidence) }),
    ...(routes.length > 0 && { routes }),
    ...(exploration && { exploration }),
    ...(mutants && { mutants }),
    review: reviewOf(gathered, findings),
  };
}
