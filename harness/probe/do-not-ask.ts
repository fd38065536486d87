import { doNotAskIn, usualNameIn } from '../guess/do-not-ask.js';
import { listReader, type Listed } from '../guess/question-list.js';
import type { Spec } from '../model/contract.js';
import type { HandoffEvidence } from '../model/evidence.js';
import type { Path } from '../model/json.js';
import { hasScreen } from '../notation/handoff.js';
import type { Outcome } from './outcome.js';
import type { ProbeContext } from './replayer.js';

/** The list in what the desk sees: its screen, or the package if the contract names none. */
export function listShown(spec: Spec, { delivered, trace }: Outcome, where: Path): Listed | undefined {
  const seen = hasScreen(spec) ? trace.screen : trace.delivery?.package;
  return delivered && seen !== undefined ? doNotAskIn(seen, where, listReader(spec.questions)) : undefined;
}

/** A screen may also say "Do not ask: the PIN", so a heading counts only if some journey has a question under it. */
function guessedName({ spec, written }: ProbeContext): string | undefined {
  for (const outcome of written) {
    const name = usualNameIn(outcome.trace.screen ?? '');
    if (name !== undefined && listShown(spec, outcome, name)?.ids.length) return name;
  }
  return undefined;
}

/** What a path's screen tells the desk not to ask. A list that the contract does not name is read on written journeys only. */
export function doNotAskOn(context: ProbeContext, outcome: Outcome, isWritten: boolean): HandoffEvidence['doNotAsk'] {
  const { spec } = context;
  if (!outcome.delivered || (hasScreen(spec) && outcome.trace.screen === undefined)) return undefined;
  const guessed = spec.handoff.doNotAsk === undefined && isWritten ? guessedName(context) : undefined;
  const where = spec.handoff.doNotAsk ?? guessed;
  if (where === undefined) return undefined;
  // Many a screen leaves out a section that is empty.
  return { ids: [], hasOthers: false, ...listShown(spec, outcome, where), guessed };
}
