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
import { routeHistoryUnbounded } from './route-history-unbounded.js';
import { routeHistoryUnset } from './route-history-unset.js';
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
import { routeValueUnsourced } from './route-value-unsourced.js';

/** In the order of a report: causes before what they cause. */
export const rules = [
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
];
