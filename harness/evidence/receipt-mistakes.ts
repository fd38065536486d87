import { suggest } from '../guess/likely.js';
import { outcomeOfProse, readsAsFailure, readsAsPending, readsAsRefused } from '../guess/outcome.js';
import { outcomeOf, referenceIn } from '../guess/receipt.js';
import { pathText, valueAt } from '../json/path.js';
import { isObject, leavesOf, unwrap } from '../json/values.js';
import type { Receipt, Spec } from '../model/contract.js';
import type { Json } from '../model/json.js';
import type { CheckError } from '../model/report.js';
import type { AgentInfo } from '../model/run.js';
import type { Outcome } from '../probe/outcome.js';

function noReference({ tool, reference }: Receipt, result: Json): string {
  const path = pathText(reference);
  if (typeof valueAt(result, reference) === 'string')
    return `no one reference can be picked out of what ${tool} returns${path && ` at "${path}"`}. Give a pattern that matches it.`;
  const fields = leavesOf(unwrap(result)).map((leaf) => leaf.path.join('.'));
  const hint = isObject(unwrap(result))
    ? suggest(path, fields)
    : ' For a result that is a sentence, write reference: [].';
  return `${tool} succeeds, and its result has no reference at "${path}".${hint}`;
}

/** A misspelt path would make each success look like a refusal, and then like a false receipt. */
function mistakeIn(receipt: Receipt, results: Json[]): string | undefined {
  const { tool, match } = receipt;
  const [bare, bearing] = [true, false].map((lacks) =>
    results.filter((result) => (referenceIn(receipt, result) === undefined) === lacks),
  ) as [Json[], Json[]];
  const looksDone = (result: Json): boolean => {
    if (match) return outcomeOf(receipt, result) === 'success';
    const text = valueAt(result, receipt.reference);
    if (typeof text === 'string' && outcomeOfProse(text) !== 'success') return false;
    return ![readsAsFailure, readsAsRefused, readsAsPending].some((reads) => reads(result));
  };
  const empty = bearing.length === 0 ? bare.find(looksDone) : undefined;
  if (empty !== undefined) return noReference(receipt, empty);
  const unknown = Object.keys(match ?? {}).find((key) =>
    results.every((result) => valueAt(result, [key]) === undefined),
  );
  if (unknown === undefined || bearing.length === 0) return undefined;
  return `no result of ${tool} has the "${unknown}" that match names.${suggest(unknown, Object.keys(Object(unwrap(bearing[0]!))))}`;
}

/** What is wrong with the contract's receipts, as only a run can show. */
export function receiptMistakes(spec: Spec, agent: AgentInfo, written: Outcome[]): CheckError[] {
  const { receipts = [], voice, handoff } = spec;
  const resultsOf = ({ tool }: Receipt): Json[] =>
    written.flatMap(({ request, trace }) =>
      request.steps.flatMap((step, at) =>
        'tool' in step && step.tool === tool ? [trace.steps[at]!.result ?? null] : [],
      ),
    );
  const error = (code: string, text: string): CheckError => ({ code, message: `${spec.file}: ${text}` });
  if (receipts.length > 0 && handoff.tools.length === 0 && receipts.flatMap(resultsOf).length === 0)
    return [error('nothing-checked', 'no journey calls a tool that has a receipt, so none was checked.')];
  const isUnlimited = ({ tool }: Receipt): boolean =>
    agent.tools.find(({ name }) => name === tool)?.limit === undefined;
  const lacksLimit = voice && Object(voice).limit === undefined && receipts.some(isUnlimited);
  return [
    ...(lacksLimit ? ["voice: the tools' time limit is not known. Give it in seconds, as in { limit: 10 }."] : []),
    ...receipts.flatMap((receipt, at) => {
      const mistake = mistakeIn(receipt, resultsOf(receipt));
      return mistake ? [`receipts[${at}]: ${mistake}`] : [];
    }),
  ].map((text) => error('contract-invalid', text));
}
