import type { Spec } from '../model/contract.js';
import type { Runner, Trace } from '../model/run.js';

/** Runs each journey as it is written. Every gate is forced, so that a dead one does not hide what lies behind it. */
export function record(spec: Spec, runner: Runner): Promise<Trace[]> {
  return Promise.all(
    Object.values(spec.journeys).map((script) =>
      runner.run({ ...script, steps: script.steps.map((step) => ('tool' in step ? { ...step, force: true } : step)) }),
    ),
  );
}
