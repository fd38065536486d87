import { suggest } from '../guess/likely.js';
import { pathText } from '../json/path.js';
import { leavesOf, unwrap } from '../json/values.js';
import type { CallStep, Spec } from '../model/contract.js';
import type { CheckError } from '../model/report.js';
import { hasScreen } from '../notation/handoff.js';
import { listShown } from '../probe/do-not-ask.js';
import type { Outcome } from '../probe/outcome.js';
import { redactorFor } from '../probe/secret-values.js';

/** A transfer that was refused owes no screen. */
function missingScreen(spec: Spec, written: Outcome[]): string | undefined {
  const { returnedScreen } = spec.handoff;
  const at = written.findIndex(({ delivered, trace }) => delivered && trace.screen === undefined);
  if (returnedScreen === undefined || at < 0) return undefined;
  const { request, trace } = written[at]!;
  const { tool } = request.steps[trace.handoffStep!] as CallStep;
  const fields = leavesOf(unwrap(trace.steps[trace.handoffStep!]!.result ?? null)).flatMap(({ path }) =>
    path.map((_, depth) => pathText(path.slice(0, depth + 1))),
  );
  const name = pathText(returnedScreen);
  const hint = redactorFor(spec, written, []).text(suggest(name, fields));
  return (
    `handoff.screen: in journey "${Object.keys(spec.journeys)[at]}", the result of ${tool} has no "${name}". ` +
    `Return the screen with every package, or correct the path.${hint}`
  );
}

/** A list that no journey shows is misspelt, or was not checked. */
function missingList(spec: Spec, written: Outcome[]): string | undefined {
  const { doNotAsk } = spec.handoff;
  const delivering = written.filter(({ delivered }) => delivered);
  if (doNotAsk === undefined || delivering.length === 0) return undefined;
  if (delivering.some((outcome) => listShown(spec, outcome, doNotAsk))) return undefined;
  return (
    `handoff.doNotAsk: no journey's ${hasScreen(spec) ? 'screen' : 'package'} has a heading or field "${pathText(doNotAsk)}", ` +
    'so the list was not checked. Correct it, or add a journey that shows the list.'
  );
}

/** What the contract says of the screen that the written journeys do not bear out. */
export function screenMistakes(spec: Spec, written: Outcome[]): CheckError[] {
  const mistake = missingScreen(spec, written) ?? missingList(spec, written);
  return mistake === undefined ? [] : [{ code: 'contract-invalid', message: `${spec.file}: ${mistake}` }];
}
