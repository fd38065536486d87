import type { Spec } from '../../model/contract.js';
import { isForReceiver } from '../../notation/handoff.js';

/** What a finding calls whoever gets the package. */
export function recipient({ spec }: { spec: Spec }): string {
  return isForReceiver(spec) && !spec.handoff.isToPerson ? 'receiving agent' : 'desk';
}
