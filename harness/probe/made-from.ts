import { coveredBy } from '../notation/fact-name.js';
import type { Subject } from './alter.js';
import type { Lab } from './lab.js';

/** Whether a key takes another value when an argument of the call that wrote it does, as a label made from an id will. */
export async function isMadeFromArgument(lab: Lab, { fact, version }: Subject): Promise<boolean> {
  const inputs = lab.arguments.filter(
    (input) => input.version.steps.includes(version.steps[0]!) && !coveredBy(lab.bench.spec.secrets, input.fact.name),
  );
  const replays = await Promise.all(inputs.flatMap((input) => lab.candidates(input).map((to) => lab.alter(input, to))));
  return replays.some((replay) => (replay?.heldValue(fact.name) ?? version.value) !== version.value);
}
