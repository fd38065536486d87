import * as fc from 'fast-check';
import type { Script, Step } from '../model/contract.js';
import { pathOf, withOutage, type BaseJourney } from './near-paths.js';
import { callOf, type Choice, type StepCatalog } from './step-catalog.js';

const MOST_STEPS = 8;

function stepOf({ name, steps, values }: Choice): fc.Arbitrary<Step> {
  const listed = fc.constantFrom(...steps);
  const mixable = Object.entries(values).filter(([, options]) => options.length > 0);
  const mixed = fc.record(
    Object.fromEntries(mixable.map(([argument, options]) => [argument, fc.constantFrom(...options)])),
  );
  const others = mixable.length > 1 ? [mixed.map((args) => callOf(name, args))] : [];
  return fc.oneof(fc.constant(steps[0]!), listed, ...others);
}

function pathFrom(base: BaseJourney, step: fc.Arbitrary<Step>, handoff: fc.Arbitrary<Step>): fc.Arbitrary<Script> {
  const free = fc.array(step, { maxLength: MOST_STEPS, size: 'max' });
  // Calls scattered through a written journey get past its gates, which calls from nothing seldom do.
  const scattered = fc
    .array(fc.tuple(fc.nat(base.steps.length), step), { minLength: 1, maxLength: 4, size: 'max' })
    .map((added) => added.reduce((steps, [at, extra]) => steps.toSpliced(steps.length - at, 0, extra), base.steps));
  const entries = Object.keys(base.backend);
  const outage = fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, fc.constantFrom(undefined, ...entries));
  return fc
    .tuple(fc.oneof(free, scattered), fc.oneof(fc.constant(base.handoff), handoff), outage)
    .map(([steps, last, entry]) => {
      const path = pathOf(base, steps, last);
      return entry === undefined ? path : withOutage(path, entry);
    });
}

/** Up to `most` paths of any calls in any order. They are made in batches, so that a long search needs little memory. */
export function* randomPaths(
  bases: BaseJourney[],
  catalog: StepCatalog,
  seed: number,
  most: number,
): Generator<Script> {
  const choices = catalog.choices.filter(({ steps }) => steps.length > 0);
  if (choices.length === 0) return;
  const step = fc.oneof(...choices.map(stepOf));
  const handoff = fc.oneof(fc.constant(bases[0]!.handoff), ...catalog.handoffs.map(stepOf));
  const path = fc.oneof(...bases.map((base) => pathFrom(base, step, handoff)));
  for (let batch = 0; batch * 100 < most; batch++) {
    yield* fc.sample(path, { seed: (seed + Math.imul(batch, 0x9e3779b9)) | 0, numRuns: 100, unbiased: true });
  }
}
