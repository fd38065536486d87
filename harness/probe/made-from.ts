import { coveredBy } from '../notation/fact-name.js';
import type { Subject } from './alter.js';
import type { Replayer } from './replayer.js';

/** Whether a key takes another value when an argument of the call that wrote it does, as a label made from an id will. */
export async function isMadeFromArgument(replayer: Replayer, { fact, version }: Subject): Promise<boolean> {
  const inputs = replayer.arguments.filter(
    (input) =>
      input.version.steps.includes(version.steps[0]!) && !coveredBy(replayer.context.spec.secrets, input.fact.name),
  );
  const replays = await Promise.all(
    inputs.flatMap((input) => replayer.candidates(input).map((to) => replayer.alter(input, to))),
  );
  return replays.some((replay) => (replay?.heldValue(fact.name) ?? version.value) !== version.value);
}
