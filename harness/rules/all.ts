import { argumentDropped } from './argument-dropped.js';
import { baselineStale } from './baseline-stale.js';
import { credentialInPayload } from './credential-in-payload.js';
import { factLost } from './fact-lost.js';
import { factPartial } from './fact-partial.js';
import { factTyped } from './fact-typed.js';
import { factUnaccounted } from './fact-unaccounted.js';
import { factUncollected } from './fact-uncollected.js';
import { factUnknown } from './fact-unknown.js';
import { factViaModel } from './fact-via-model.js';
import { factWrong } from './fact-wrong.js';
import { fixtureStale } from './fixture-stale.js';
import { gateUnreachable } from './gate-unreachable.js';
import { handoffUndelivered } from './handoff-undelivered.js';
import { hooksNotRun } from './hooks-not-run.js';
import { ignoreUnused } from './ignore-unused.js';
import { keyNeverWritten } from './key-never-written.js';
import { modelStepSkipped } from './model-step-skipped.js';
import { mutantSurvived } from './mutant-survived.js';
import { packageTooLarge } from './package-too-large.js';
import { payloadUnsent } from './payload-unsent.js';
import { promiseMismatch } from './promise-mismatch.js';
import { promiseTooWide } from './promise-too-wide.js';
import { promiseUnchecked } from './promise-unchecked.js';
import { questionUnanswerable } from './question-unanswerable.js';
import { readPrivate } from './read-private.js';
import { receiptLeftToModel } from './receipt-left-to-model.js';
import { receiptMissed } from './receipt-missed.js';
import { receiptOnRefusal } from './receipt-on-refusal.js';
import { receiptPendingUnsaid } from './receipt-pending-unsaid.js';
import { receiptTimeout } from './receipt-timeout.js';
import { receiptUnchecked } from './receipt-unchecked.js';
import { receiptUnseen } from './receipt-unseen.js';
import { receiptWrong } from './receipt-wrong.js';
import { routeAgentDuplicated } from './route-agent-duplicated.js';
import { routeAgentUnreachable } from './route-agent-unreachable.js';
import { routeAsksAgain } from './route-asks-again.js';
import { routeConditionMisread } from './route-condition-misread.js';
import { routeConditionMissing } from './route-condition-missing.js';
import { routeConditionOverlap } from './route-condition-overlap.js';
import { routeConditionUnmet } from './route-condition-unmet.js';
import { routeCycle } from './route-cycle.js';
import { routeDeadEnd } from './route-dead-end.js';
import { routeDelegateStuck } from './route-delegate-stuck.js';
import { routeFailureUnhandled } from './route-failure-unhandled.js';
import { routeHandBackFragile } from './route-hand-back-fragile.js';
import { routeHistoryEmpty } from './route-history-empty.js';
import { routeHistoryInvalid } from './route-history-invalid.js';
import { routeHistorySensitive } from './route-history-sensitive.js';
import { routeHistoryShort } from './route-history-short.js';
import { routeHistoryUnbounded } from './route-history-unbounded.js';
import { routeHistoryUnset } from './route-history-unset.js';
import { routeHistoryWrong } from './route-history-wrong.js';
import { routeHumanUninformed } from './route-human-uninformed.js';
import { routeHumanUnreachable } from './route-human-unreachable.js';
import { routeOneWay } from './route-one-way.js';
import { routePassUndeclared } from './route-pass-undeclared.js';
import { routeReturnIgnored } from './route-return-ignored.js';
import { routeReturnUnknown } from './route-return-unknown.js';
import { routeSettingIgnored } from './route-setting-ignored.js';
import { routeSettingRejected } from './route-setting-rejected.js';
import { routeSummaryMissing } from './route-summary-missing.js';
import { routeSummaryUnused } from './route-summary-unused.js';
import { routeSwitchAllOff } from './route-switch-all-off.js';
import { routeSwitchOffByDefault } from './route-switch-off-by-default.js';
import { routeSwitchShadowed } from './route-switch-shadowed.js';
import { routeSwitchUntrusted } from './route-switch-untrusted.js';
import { routeTargetUnknown } from './route-target-unknown.js';
import { routeUntaken } from './route-untaken.js';
import { routeValueUnsourced } from './route-value-unsourced.js';
import { screenNotDerived } from './screen-not-derived.js';
import { searchEmpty } from './search-empty.js';
import { secretLeaked } from './secret-leaked.js';
import { secretViaModel } from './secret-via-model.js';
import { settingIgnored } from './setting-ignored.js';
import type { Rule } from './shared/rule.js';
import { stepRaised } from './step-raised.js';
import { stillNeedsWrong } from './still-needs-wrong.js';
import { toolUnregistered } from './tool-unregistered.js';
import { turnUnrecorded } from './turn-unrecorded.js';
import { withheldUnnamed } from './withheld-unnamed.js';
import { wordingRephrased } from './wording-rephrased.js';
import { wordingUnapproved } from './wording-unapproved.js';
import { writeDiscarded } from './write-discarded.js';
import { writeRepeated } from './write-repeated.js';
import { writeUndeclared } from './write-undeclared.js';
import { writeUnexercised } from './write-unexercised.js';

/** In the order of a report: causes before what they cause. */
export const rules: Rule[] = [
  factWrong,
  factLost,
  questionUnanswerable,
  secretLeaked,
  handoffUndelivered,
  gateUnreachable,
  writeUndeclared,
  writeRepeated,
  readPrivate,
  toolUnregistered,
  promiseTooWide,
  promiseMismatch,
  stillNeedsWrong,
  withheldUnnamed,
  screenNotDerived,
  packageTooLarge,
  routeTargetUnknown,
  routeAgentDuplicated,
  routeDeadEnd,
  routeValueUnsourced,
  routeAsksAgain,
  routeDelegateStuck,
  routeReturnIgnored,
  routeReturnUnknown,
  routeCycle,
  routeOneWay,
  routeAgentUnreachable,
  routeHumanUnreachable,
  routeHumanUninformed,
  routeHandBackFragile,
  routeFailureUnhandled,
  routePassUndeclared,
  routeHistoryWrong,
  routeHistoryShort,
  routeSettingRejected,
  routeSettingIgnored,
  routeHistoryInvalid,
  routeSummaryMissing,
  routeHistoryEmpty,
  routeHistorySensitive,
  routeConditionMissing,
  routeConditionMisread,
  routeConditionUnmet,
  routeConditionOverlap,
  routeSwitchShadowed,
  routeSwitchAllOff,
  routeSwitchOffByDefault,
  routeSwitchUntrusted,
  routeSummaryUnused,
  routeHistoryUnset,
  routeHistoryUnbounded,
  receiptMissed,
  receiptWrong,
  receiptOnRefusal,
  receiptLeftToModel,
  receiptTimeout,
  receiptPendingUnsaid,
  receiptUnchecked,
  stepRaised,
  factUnknown,
  wordingUnapproved,
  fixtureStale,
  baselineStale,
  factPartial,
  factTyped,
  factViaModel,
  factUnaccounted,
  secretViaModel,
  writeDiscarded,
  credentialInPayload,
  payloadUnsent,
  factUncollected,
  argumentDropped,
  promiseUnchecked,
  keyNeverWritten,
  settingIgnored,
  hooksNotRun,
  wordingRephrased,
  turnUnrecorded,
  modelStepSkipped,
  routeUntaken,
  receiptUnseen,
  searchEmpty,
  mutantSurvived,
  writeUnexercised,
  ignoreUnused,
];
