import { unique } from '../json/lists.js';
import type { Scalar } from '../model/json.js';
import type { Subject } from './alter.js';
import { copiesOfSecret, withAll } from './copies.js';
import { otherValue } from './other-value.js';
import type { Outcome } from './outcome.js';
import { movesBetween, type Replayer } from './replayer.js';

export type View = Map<string, Scalar>;
type Replays = (Outcome | undefined)[];

/** The replays of one value of a secret. */
export interface Trials {
  /** Sets of three runs in which the secret has three values. */
  triples: Replays[];
  /** Every replay that counts. */
  counted: Outcome[];
  /** The replays in which the secret's stored copy was changed too, so that it still passes its check. */
  matched: Outcome[];
  /** The value that the secret has in each replay that altered it. */
  values: Map<Outcome, Scalar>;
}

export async function trialsOf(replayer: Replayer, subject: Subject): Promise<Trials> {
  const { value, origin } = subject.version;
  const { places, isMatched } = await copiesOfSecret(replayer, subject);
  const reaches = (['all', 'digits'] as const).filter((reach) => otherValue(value, reach) !== value);
  const values = new Map<Outcome, Scalar>();
  const each = (steps: number[], run: (to: Scalar) => Promise<Outcome | undefined>): Promise<Replays[]> => {
    const noting = async (to: Scalar): Promise<Outcome | undefined> => {
      const replay = await run(to);
      if (replay) values.set(replay, to);
      return replay;
    };
    return Promise.all(reaches.map((reach) => Promise.all(steps.map((by) => noting(otherValue(value, reach, by))))));
  };
  const alone = await each([1, 2, 3], (to) => replayer.alter(subject, to));
  const joint = await each([1, 2], (to) => replayer.replay(withAll(replayer.request, places, to)));
  const redrawn = origin.kind === 'tool' ? await replayer.replay({ ...replayer.request, seed: 1 }) : undefined;
  const isRedrawn = redrawn?.facts.get(subject.fact.name)?.versions.every((version) => version.value !== value);
  return {
    values,
    triples: [...alone, ...joint.map((replays) => [replayer.base, ...replays])],
    counted: [...alone.flat(), ...joint.flat(), isRedrawn ? redrawn : undefined].filter((run) => run !== undefined),
    matched: isMatched ? joint.flat().filter((run) => run !== undefined) : [],
  };
}

/**
 * The outputs that take three values for three values of the secret. Two would only show that it decides an outcome.
 */
export function dependentOutputs(
  replayer: Replayer,
  { triples }: Trials,
  viewOf: (outcome: Outcome) => View,
): string[] {
  const noise = new Set(movesBetween(viewOf(replayer.base), viewOf(replayer.control)).map((move) => move.field));
  const varying = triples.flatMap((replays) => {
    if (!replays.every((replay) => replay !== undefined)) return [];
    const views = replays.map(viewOf);
    const names = unique(views.flatMap((view) => [...view.keys()]));
    return names.filter((name) => unique(views.map((view) => view.get(name))).length === views.length);
  });
  return unique(varying).filter((name) => !noise.has(name));
}
