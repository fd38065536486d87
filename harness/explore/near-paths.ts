import type { Script, Spec, Step } from '../model/contract.js';
import { UNAVAILABLE } from '../model/run.js';
import { mannerOf } from '../notation/steps.js';
import type { ProbeContext } from '../probe/replayer.js';
import { awkwardForms } from './awkward.js';
import { callOf, distinct, type Choice, type StepCatalog } from './step-catalog.js';

/** A written journey, as the steps before its handoff and the handoff itself. */
export interface BaseJourney extends Script {
  handoff: Step;
}

export function basesOf({ journeys, handoff }: Spec): BaseJourney[] {
  const bases = Object.values(journeys).flatMap(({ steps, start, backend }) => {
    const bare = steps.flatMap((step): Step[] =>
      'customer' in step ? [] : ['tool' in step ? { ...callOf(step.tool, step.args ?? {}), ...mannerOf(step) } : step],
    );
    const isHandoff = (step: Step): boolean =>
      'tool' in step && handoff.tools.includes(step.tool) && step.confirm !== false;
    const last = bare.findLastIndex(isHandoff);
    return last < 0
      ? []
      : [{ start, backend, steps: bare.slice(0, last).filter((step) => !isHandoff(step)), handoff: bare[last]! }];
  });
  // The fullest first: it has the most gates open.
  return distinct(bases).sort((a, b) => b.steps.length - a.steps.length);
}

export function pathOf({ start, backend, handoff }: BaseJourney, steps: Step[], last = handoff): Script {
  return { start, backend, steps: [...steps, last] };
}

export function withOutage(path: Script, entry: string): Script {
  return { ...path, backend: { ...path.backend, [entry]: UNAVAILABLE } };
}

export function choiceOf({ choices }: StepCatalog, step: Step): Choice | undefined {
  return choices.find(({ name }) => ('tool' in step ? step.tool === name : 'set' in step && name in step.set));
}

/** Each choice taken once, alone and at the end of the fullest journey. Their results give the next ones arguments. */
export function firstCalls([base]: BaseJourney[], catalog: StepCatalog): Script[] {
  return catalog.choices.flatMap(({ steps }) =>
    steps.slice(0, 2).flatMap((step) => [pathOf(base!, [...base!.steps, step]), pathOf(base!, [step])]),
  );
}

/** Each argument of the written journeys with the awkward values of its kind, where it is last given. */
export function awkwardPaths(bases: BaseJourney[], context: ProbeContext): Script[] {
  const paths = bases.toReversed().flatMap((base) => {
    const steps = [...base.steps, base.handoff];
    return steps.flatMap((usual, at) =>
      awkwardForms(context, usual).map(
        ({ fact, value, step }) =>
          [`${fact} ${value}`, { start: base.start, backend: base.backend, steps: steps.with(at, step) }] as const,
      ),
    );
  });
  return [...new Map(paths).values()];
}

/** One item from each list in turn, so that a short budget still reaches every kind. */
function* interleave<T>(lists: Iterable<T>[]): Generator<T> {
  let open = lists.map((list) => list[Symbol.iterator]());
  while (open.length > 0) {
    const left: Iterator<T>[] = [];
    for (const iterator of open) {
      const next = iterator.next();
      if (next.done) continue;
      left.push(iterator);
      yield next.value;
    }
    open = left;
  }
}

/** A long journey has more near paths than memory holds, so each is made only when its turn comes. */
function* lazyMap<From, To>(items: Iterable<From>, change: (item: From, at: number) => To): Generator<To> {
  let at = 0;
  for (const item of items) yield change(item, at++);
}

function changesTo(base: BaseJourney, catalog: StepCatalog): Iterable<Script>[] {
  const { steps } = base;
  const each = (change: (step: Step, at: number) => Iterable<Step[]>): Iterable<Script> =>
    lazyMap(interleave(steps.map(change)), (changed) => pathOf(base, changed));
  const others = (step: Step): Step[] => choiceOf(catalog, step)?.steps ?? [];
  return [
    each((_, at) => [steps.slice(0, at), steps.toSpliced(at, 1)]),
    each((step) => lazyMap(others(step), (other) => [...steps, other])),
    each((step, at) => lazyMap(others(step), (other) => steps.with(at, other))),
    each((step, at) => lazyMap(others(step), (other) => steps.toSpliced(at, 0, other))),
    each((step, at) => lazyMap(steps, (_, to) => steps.toSpliced(at, 1).toSpliced(to, 0, step))),
    interleave(catalog.choices.map((choice) => lazyMap(choice.steps, (step) => pathOf(base, [...steps, step])))),
    Object.keys(base.backend).map((entry) => withOutage(pathOf(base, steps), entry)),
    catalog.handoffs.flatMap((choice) => choice.steps.map((last) => pathOf(base, steps, last))),
  ];
}

/**
 * The paths one change away from a written journey, and the shortest ones. Most faults lie here, and listing them
 * finds those on every seed.
 */
export function* nearPaths(bases: BaseJourney[], catalog: StepCatalog): Generator<Script> {
  const first = bases[0]!;
  const { choices } = catalog;
  const short = [
    interleave(choices.map(({ steps }) => steps.map((step) => [step]))),
    interleave(choices.map(({ steps }) => steps.slice(1).map((other) => [steps[0]!, other]))),
    interleave(choices.map((a) => lazyMap(choices, (b) => [a.steps[0]!, b.steps[0]!]))),
  ];
  const [own = [], ...rest] = bases.map((base) => changesTo(base, catalog));
  yield* bases.map((base) => pathOf(base, []));
  yield* interleave([
    ...own,
    ...short.map((paths) => lazyMap(paths, (steps) => pathOf(first, steps))),
    interleave(rest.flat()),
  ]);
}
