import * as frameworks from '../frameworks/all.js';
import { actionRepeated } from './action-repeated.js';
import { argumentDropped } from './argument-dropped.js';
import { baselineStale } from './baseline-stale.js';
import { credentialInPayload } from './credential-in-payload.js';
import { doNotAskWrong } from './do-not-ask-wrong.js';
import { engineMissing } from './engine-missing.js';
import { factInvented } from './fact-invented.js';
import { factLinked } from './fact-linked.js';
import { factLost } from './fact-lost.js';
import { factPartial } from './fact-partial.js';
import { factRaced } from './fact-raced.js';
import { factTyped } from './fact-typed.js';
import { factUnaccounted } from './fact-unaccounted.js';
import { factUncollected } from './fact-uncollected.js';
import { factUnknown } from './fact-unknown.js';
import { factViaModel } from './fact-via-model.js';
import { factWrong } from './fact-wrong.js';
import { fixtureStale } from './fixture-stale.js';
import { gateUnreachable } from './gate-unreachable.js';
import { handoffAnonymous } from './handoff-anonymous.js';
import { handoffIncomplete } from './handoff-incomplete.js';
import { handoffUnannounced } from './handoff-unannounced.js';
import { handoffUndelivered } from './handoff-undelivered.js';
import { handoffUnknown } from './handoff-unknown.js';
import { handoffUnread } from './handoff-unread.js';
import { ignoreUnused } from './ignore-unused.js';
import { keyNeverWritten } from './key-never-written.js';
import { modelStepSkipped } from './model-step-skipped.js';
import { mutantSurvived } from './mutant-survived.js';
import { noticeRepeated } from './notice-repeated.js';
import { packageTooLarge } from './package-too-large.js';
import { payloadUnsent } from './payload-unsent.js';
import { promiseMismatch } from './promise-mismatch.js';
import { promiseTooWide } from './promise-too-wide.js';
import { promiseUnchecked } from './promise-unchecked.js';
import { promptToolUnknown } from './prompt-tool-unknown.js';
import { questionUnanswerable } from './question-unanswerable.js';
import { receiptLeftToModel } from './receipt-left-to-model.js';
import { receiptMissed } from './receipt-missed.js';
import { receiptOnRefusal } from './receipt-on-refusal.js';
import { receiptPendingUnsaid } from './receipt-pending-unsaid.js';
import { receiptTimeout } from './receipt-timeout.js';
import { receiptUnchecked } from './receipt-unchecked.js';
import { receiptUnseen } from './receipt-unseen.js';
import { receiptWrong } from './receipt-wrong.js';
import { routeHistoryShort } from './route-history-short.js';
import { routeHistoryWrong } from './route-history-wrong.js';
import { routeUntaken } from './route-untaken.js';
import { runGuessed } from './run-guessed.js';
import { screenNotDerived } from './screen-not-derived.js';
import { searchEmpty } from './search-empty.js';
import { secretExposed } from './secret-exposed.js';
import { secretLeaked } from './secret-leaked.js';
import { secretViaModel } from './secret-via-model.js';
import { sessionShared } from './session-shared.js';
import { stepRaised } from './step-raised.js';
import { stillNeedsWrong } from './still-needs-wrong.js';
import { toolUnregistered } from './tool-unregistered.js';
import { turnUnrecorded } from './turn-unrecorded.js';
import { withheldUnnamed } from './withheld-unnamed.js';
import { wordingRephrased } from './wording-rephrased.js';
import { wordingUnapproved } from './wording-unapproved.js';
import { writeDiscarded } from './write-discarded.js';
import { writeUnexercised } from './write-unexercised.js';

const ofFrameworks = Object.values(frameworks).flatMap((framework) =>
  'rules' in framework ? [...framework.rules] : [],
);

/** In the order of a report: causes before what they cause. */
export const rules = [
  factWrong,
  factLost,
  questionUnanswerable,
  factRaced,
  sessionShared,
  secretLeaked,
  handoffUndelivered,
  actionRepeated,
  gateUnreachable,
  ...ofFrameworks,
  toolUnregistered,
  promptToolUnknown,
  promiseTooWide,
  promiseMismatch,
  stillNeedsWrong,
  withheldUnnamed,
  screenNotDerived,
  doNotAskWrong,
  packageTooLarge,
  routeHistoryWrong,
  routeHistoryShort,
  receiptMissed,
  receiptWrong,
  receiptOnRefusal,
  receiptLeftToModel,
  receiptTimeout,
  receiptPendingUnsaid,
  receiptUnchecked,
  stepRaised,
  engineMissing,
  handoffUnknown,
  factUnknown,
  wordingUnapproved,
  fixtureStale,
  baselineStale,
  factInvented,
  handoffIncomplete,
  handoffUnread,
  handoffAnonymous,
  handoffUnannounced,
  noticeRepeated,
  factPartial,
  factLinked,
  factTyped,
  factViaModel,
  factUnaccounted,
  secretExposed,
  secretViaModel,
  writeDiscarded,
  credentialInPayload,
  payloadUnsent,
  factUncollected,
  argumentDropped,
  promiseUnchecked,
  keyNeverWritten,
  wordingRephrased,
  turnUnrecorded,
  modelStepSkipped,
  routeUntaken,
  receiptUnseen,
  searchEmpty,
  runGuessed,
  mutantSurvived,
  writeUnexercised,
  ignoreUnused,
];
