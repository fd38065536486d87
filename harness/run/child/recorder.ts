import { isWrite } from '../../guess/effect.js';
import type { Json } from '../../model/json.js';
import type { Place } from '../../model/scan.js';
import { recordCall } from './calls.js';
import { Ledger } from './ledger.js';
import type { Session } from './session.js';
import type { OnCall } from './tap.js';
import { toJson, toJsonIfSmall } from './to-json.js';

/** A mock may be called in a tight loop. Past this many effects, only the calls that write are kept. */
const MOST_EFFECTS = 1000;

/** Leads the taps and guards, which all runs share, to the ledger of the run that is under way. */
export class Recorder {
  ledger = new Ledger(() => []);
  session: Session | undefined;
  /** The line that a further process is running, while it waits for an answer from this one. */
  elsewhere: Place | undefined;

  readonly outlet: OnCall = (target, args, proceed) => recordCall(this.ledger, target, toJson(args) as Json[], proceed);

  readonly mock: OnCall = (target, args, proceed) => {
    const { ledger, session } = this;
    if (!session || ledger.step < 0) return proceed();
    const payload = session.unnoticed(() => args.map(toJsonIfSmall));
    const isKept = ledger.effects.length < MOST_EFFECTS || isWrite({ kind: 'call', step: 0, target, payload });
    return isKept ? recordCall(ledger, target, payload, proceed) : proceed();
  };
}
