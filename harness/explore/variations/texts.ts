// Makes a conversation long, or a text of it hard to encode, and sees whether the transfer still goes through whole.
import { readsAsFailure } from '../../guess/outcome.js';
import type { Step, WrittenStep } from '../../model/contract.js';
import type { Variation } from '../../model/evidence.js';
import { isForReceiver } from '../../notation/handoff.js';
import type { Outcome } from '../../probe/outcome.js';
import { Replayer } from '../../probe/replayer.js';
import { judge } from '../../probe/verdict.js';
import { awkwardForms, LONG_TEXT, MARKED_TEXT } from '../awkward.js';
import { inTurn, scriptOf, shortened, type Varied } from './trial.js';

/** The turns of a long conversation. */
const MANY = 100;

/** The least count from 1 to `MANY` that has a fault which `MANY` has. */
async function leastWith(hasFault: (times: number) => Promise<unknown>): Promise<number> {
  let [sound, faulty] = [0, MANY];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >> 1;
    if (await hasFault(middle)) faulty = middle;
    else sound = middle;
  }
  return faulty;
}

async function lengthenedBy(varied: Varied, turn: Step): Promise<Variation[]> {
  const { base, request, context } = varied.replayer;
  const { handoff, questions } = context.spec;
  const stepsWith = (times: number): WrittenStep[] =>
    (request.steps as WrittenStep[]).toSpliced(base.trace.handoffStep!, 0, { ...turn, times });
  const run = (times: number): Promise<Outcome | undefined> => inTurn(varied, scriptOf(varied, stepsWith(times)));
  const sizeOf = (outcome: Outcome | undefined): number => outcome?.trace.delivery!.bytes ?? 0;
  const [once, twice] = await Promise.all([1, 2].map(run));
  const long = sizeOf(twice) > sizeOf(once) + LONG_TEXT.length / 2 && (await run(MANY));
  if (!once || !long) return [];
  const { journey, verdicts } = varied.path;
  const found: Variation[] = [];
  const isTooLarge = async (times: number): Promise<boolean> =>
    sizeOf(await run(times)) > (handoff.maxBytes ?? Infinity);
  if (await isTooLarge(MANY)) {
    const times = await leastWith(isTooLarge);
    found.push({
      kind: 'too-large',
      journey,
      bytes: sizeOf(await run(times)),
      shownBy: varied.show(scriptOf(varied, stepsWith(times))),
    });
  }
  for (const { id } of verdicts.filter(({ status }) => status === 'answered')) {
    const value = base.heldValue(questions[id]!.fact);
    const lacksIt = (outcome: Outcome | undefined): boolean =>
      value !== undefined && outcome?.heldValue(questions[id]!.fact) === value && !outcome.shows(value);
    if (lacksIt(once) || !lacksIt(long)) continue;
    const times = await leastWith(async (count) => lacksIt(await run(count)));
    const { status } = await judge(await Replayer.open(context, (await run(times))!), id, questions[id]!);
    if (status === 'lost')
      found.push({
        kind: 'pushed-out',
        journey,
        question: id,
        shownBy: varied.show(scriptOf(varied, stepsWith(times))),
      });
  }
  return found;
}

/** A transcript grows by the customer's turns, or by the calls of a tool that keeps each text that it is given. */
export async function lengthening(varied: Varied): Promise<Variation[]> {
  const { base, request, context } = varied.replayer;
  // A route has a trial of its own for this.
  if (isForReceiver(context.spec)) return [];
  const calls = request.steps.slice(0, base.trace.handoffStep).flatMap((step) => awkwardForms(context, step));
  const long = new Map(calls.flatMap(({ fact, value, step }) => (value === LONG_TEXT ? [[fact, step]] : [])));
  const hasTurns = request.steps.some((step) => 'customer' in step && base.shows(step.customer));
  const turns = [...(hasTurns ? [{ customer: LONG_TEXT }] : []), ...long.values()];
  return (await Promise.all(turns.map((turn) => lengthenedBy(varied, turn)))).flat();
}

/** `tried` holds the arguments that another journey has already given such a text. */
export async function marking(varied: Varied, tried: Set<string>): Promise<Variation[]> {
  const { base, request, context } = varied.replayer;
  const found = request.steps.slice(0, base.trace.handoffStep! + 1).flatMap((usual, at) =>
    awkwardForms(context, usual)
      .filter(({ fact, value }) => value === MARKED_TEXT && tried.size < tried.add(fact).size)
      .map(async ({ fact, step }): Promise<Variation[]> => {
        const failureOn = async (steps: Step[]): Promise<'thrown' | 'told' | undefined> => {
          const { trace, delivered } = await varied.replayer.run(scriptOf(varied, steps));
          const { code, step: failedAt, message = '' } = trace.failure ?? {};
          const isTurnedDown = step !== steps.at(-1) && readsAsFailure(trace.steps[steps.indexOf(step)]?.result);
          if (delivered || isTurnedDown || message.includes('schema refuses')) return undefined;
          if (
            !(await inTurn(
              varied,
              scriptOf(
                varied,
                steps.map((each) => (each === step ? usual : each)),
              ),
            ))
          )
            return undefined;
          return code === undefined
            ? 'told'
            : code === 'tool-threw' && failedAt === steps.length - 1
              ? 'thrown'
              : undefined;
        };
        const steps = request.steps.slice(0, base.trace.handoffStep! + 1).with(at, step);
        const failure = await failureOn(steps);
        if (!failure) return [];
        const fewest = await shortened(steps, async (fewer) => (await failureOn(fewer)) === failure);
        const shownBy = varied.show(scriptOf(varied, fewest));
        return [{ kind: 'unsendable', journey: varied.path.journey, fact, isThrown: failure === 'thrown', shownBy }];
      }),
  );
  return (await Promise.all(found)).flat();
}
