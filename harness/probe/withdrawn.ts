// Finds a value that the customer took back, and that the desk is still sent.
import { isUnder } from '../json/path.js';
import { isEmpty } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Question } from '../model/contract.js';
import type { Wrong } from '../model/evidence.js';
import { toolReturning } from '../notation/results.js';
import type { Subject } from './alter.js';
import { follow } from './follow.js';
import { withoutIndexes } from './list-indexes.js';
import type { Replayer } from './replayer.js';
import { fieldsShowing } from './showing.js';

/** The values that were cleared or removed, and that the package may still have. It takes no replay to tell. */
export function stillShown(replayer: Replayer, question: Question, scope: string): Subject[] {
  const { base, subjects } = replayer;
  const { handoffStep = 0 } = base.trace;
  const facts = base.factsUnder(question.fact);
  const ended: Subject[] = [];
  for (const fact of facts)
    for (const version of fact.tool ? [] : fact.versions)
      if (version.until! < handoffStep) ended.push({ fact, version });
  if (ended.length === 0 || question.alwaysAsk || toolReturning(question.fact)) return [];
  const held = facts.flatMap((fact) => fact.held);
  const isFilled = (): boolean =>
    [...base.fields].some(([field, text]) => isUnder(field, scope) && !isEmpty(text, question.emptyValues));
  return ended.filter(({ fact, version: { value, until } }) => {
    const isReplaced = fact.held.length > 0 && withoutIndexes(fact.name) === fact.name;
    // A step that saves the value under another key has moved it, as from a draft to a booking.
    const isMoved = (): boolean =>
      subjects.some(
        (other) => !other.fact.tool && other.version.steps[0] === until && shows(other.version.value, value, true),
      );
    if (isReplaced || isMoved() || typeof value === 'boolean' || held.some((now) => shows(now.value, value, true)))
      return false;
    return (scope !== '' && held.length === 0 && isFilled()) || fieldsShowing(base.fields, value, scope).length > 0;
  });
}

/** A log may rightly tell of the old value. So it counts only if the step that took it back told the desk nothing. */
export async function withdrawnIn(replayer: Replayer, question: Question, scope: string): Promise<Wrong | undefined> {
  const { request, base } = replayer;
  const turns = request.steps.flatMap((step) => ('customer' in step ? step.customer : []));
  for (const subject of stillShown(replayer, question, scope)) {
    const { value, until } = subject.version;
    const flow = await follow(replayer, subject, scope);
    const field = flow.fields.find((name) => !turns.some((turn) => String(base.fields.get(name)).includes(turn)));
    if (flow.extent !== 'whole' || field === undefined) continue;
    const kept = await replayer.replay({ ...request, steps: request.steps.toSpliced(until!, 1) });
    if (!kept?.delivered) continue;
    const isTold = replayer.steadyMoves(kept).some(({ field: name, before, after }) => {
      const isCount = typeof before === 'number' && typeof after === 'number';
      const onlyLosesIt = scope !== '' && shows(after, value, true) && !shows(before, value, true);
      return flow.fields.includes(name) || !(isCount || onlyLosesIt);
    });
    if (!isTold) return { kind: 'withdrawn', field, tool: Object(request.steps[until!]).tool as string | undefined };
  }
  return undefined;
}
