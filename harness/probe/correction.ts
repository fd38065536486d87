import { isMeantToStay } from '../guess/keys.js';
import { groupBy, unique } from '../json/lists.js';
import { memoize } from '../json/memoize.js';
import { withValue } from '../json/path.js';
import { leavesOf, same } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { Step } from '../model/contract.js';
import type { Wrong } from '../model/evidence.js';
import type { JsonObject, Scalar } from '../model/json.js';
import { isForReceiver } from '../notation/handoff.js';
import { altered, withArgument, type Subject } from './alter.js';
import type { Version } from './facts.js';
import { copiedInGroup, FEW } from './group-testing.js';
import { otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';
import type { Replayer } from './replayer.js';
import { fieldsShowing } from './showing.js';

const MOST_GROUPS = 16;

const newValue = ({ version }: Subject): Scalar => otherValue(version.value, 'all');

function restated(step: Step, { fact }: Subject, to: Scalar): Step {
  if (!('set' in step)) return withArgument(step, fact.path, to);
  return {
    set: (Object.hasOwn(step.set, fact.name)
      ? { ...step.set, [fact.name]: to }
      : withValue(step.set, fact.path, to)) as JsonObject,
  };
}

/** The customer's own words for a correction, since a transcript may be sent where the call is not. */
function saidAgain(replayer: Replayer, subject: Subject, to: Scalar): Step[] {
  const { steps } = altered(replayer.request, subject, to);
  return steps.filter((step, at) => 'customer' in step && !same(step, replayer.request.steps[at])).slice(-1);
}

/** The replay in which each of these inputs is given again, with another value, right after its step. */
function correctAll(replayer: Replayer, inputs: Subject[]): Promise<Outcome | undefined> {
  const byStep = groupBy(inputs, ({ version }) => version.steps.at(-1));
  const steps = replayer.request.steps.flatMap((step, at) => {
    const again = (byStep.get(at) ?? []).reduce((said, input) => restated(said, input, newValue(input)), step);
    return again === step ? [step] : [step, again];
  });
  return replayer.replay({ ...replayer.request, steps });
}

const groupsOf = new WeakMap<Replayer, Map<Version, () => Promise<Outcome | undefined>>>();

/** A group takes the same place among the inputs of each step, since one input's correction may refresh another's field. */
function groupsIn(replayer: Replayer): Map<Version, () => Promise<Outcome | undefined>> {
  const inputs = replayer.subjects.filter(
    ({ version: { origin, steps, until, value } }) =>
      (origin.kind === 'argument' || origin.kind === 'set') &&
      until === undefined &&
      typeof value !== 'boolean' &&
      steps.at(-1)! < replayer.base.trace.handoffStep!,
  );
  const ofSteps = inputs.length > FEW ? [...groupBy(inputs, ({ version }) => version.steps.at(-1)).values()] : [];
  const placed = ofSteps.flatMap((some) => some.map((input, at) => ({ input, group: at % MOST_GROUPS })));
  const members = groupBy(placed, ({ group }) => group);
  const run = memoize((group: number) =>
    correctAll(
      replayer,
      members.get(group)!.map(({ input }) => input),
    ),
  );
  return new Map(placed.map(({ input, group }) => [input.version, () => run(group)]));
}

/** Whether the desk gets the new value when many inputs are corrected in one replay. If not, this one is tried alone. */
async function isCorrectedInGroup(
  replayer: Replayer,
  subject: Subject,
  input: Subject,
  scope: string,
): Promise<boolean> {
  if (!groupsOf.has(replayer)) groupsOf.set(replayer, groupsIn(replayer));
  const corrected = await groupsOf.get(replayer)!.get(input.version)?.();
  const flow = corrected && (await copiedInGroup(replayer, subject, scope));
  const has = ({ fields }: Outcome, field: string): boolean => shows(fields.get(field), newValue(input));
  return flow?.fields.some((field) => has(corrected!, field) && !has(replayer.base, field)) ?? false;
}

/** Repeats the step that gave a fact, with a new value. Gives the field that keeps the old one, if any does. */
export async function staleAfterCorrection(
  replayer: Replayer,
  subject: Subject,
  scope: string,
): Promise<Wrong | undefined> {
  const { fact, version } = subject;
  const at = version.steps.at(-1)!;
  const { steps } = replayer.request;
  if (at < 0 || at >= replayer.base.trace.handoffStep! || typeof version.value === 'boolean') return undefined;
  const inputs =
    version.origin.kind === 'tool'
      ? replayer.subjects.filter((input) => input.fact.tool && input.version.steps.includes(at))
      : [subject];
  const copied = inputs.filter((input) => input.version.value === version.value);
  if (copied.length === 1 && (await isCorrectedInGroup(replayer, subject, copied[0]!, scope))) return undefined;
  for (const input of unique([...copied, ...inputs])) {
    // A later step that gives the old value again would undo the correction, so it goes after the last of them.
    const last = steps
      .slice(0, replayer.base.trace.handoffStep)
      .findLastIndex((step, index) => input.version.steps.includes(index) || same(step, steps[at]));
    for (const to of replayer.candidates(input)) {
      const alone = await replayer.alter(input, to);
      const value = alone?.heldValue(fact.name);
      if (!alone || value === undefined || value === version.value) continue;
      // A value that the package shows anyway, as another fact's, would seem to arrive whatever became of the correction.
      const [before, after] = [replayer.base, alone].map(({ fields }) => fieldsShowing(fields, value, scope).length);
      if (before! > 0 || after === 0) continue;
      const again = [...saidAgain(replayer, input, to), restated(steps[last]!, input, to)];
      const corrected = await replayer.replay({
        ...replayer.request,
        steps: steps.toSpliced(last + 1, 0, ...again),
      });
      if (!corrected) return undefined;
      const { result, writes } = corrected.trace.steps[last + again.length]!;
      // A tool that refuses a second value gives a different result. If the result is the usual one, it took the value.
      const saysTaken = same(result, alone.trace.steps[last]!.result);
      const isKept = corrected.heldValue(fact.name) === version.value && value === to && !isMeantToStay(fact.name);
      const wasTaken =
        corrected.heldValue(fact.name) === value
          ? !fact.tool || saysTaken || leavesOf(writes).some((leaf) => shows(leaf.value, value))
          : isKept && saysTaken;
      if (!wasTaken || fieldsShowing(corrected.fields, value, scope).length > 0) return undefined;
      // A receiver's history rightly keeps what was first said.
      const isReceived = isForReceiver(replayer.context.spec);
      const field = fieldsShowing(corrected.fields, version.value, scope).find(
        (name) => !isReceived || !name.startsWith('history.'),
      );
      return field === undefined ? undefined : { kind: 'correction', field, ...(isKept && { isUnsaved: true }) };
    }
  }
  return undefined;
}
