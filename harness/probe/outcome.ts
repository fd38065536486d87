import { leavesOf, unwrap } from '../json/values.js';
import type { CallStep } from '../model/contract.js';
import type { Json, Scalar } from '../model/json.js';
import type { Exchange, RunRequest, Trace } from '../model/run.js';
import { factsOf, type Fact } from './facts.js';

/** Each string, number and boolean of a package, by its dotted path. JSON inside a string is opened. */
export function fieldsOf(
  value: Json | undefined,
  path: string[] = [],
  fields = new Map<string, Scalar>(),
): Map<string, Scalar> {
  for (const leaf of leavesOf(value, path)) {
    const inner = unwrap(leaf.value);
    if (inner === leaf.value) fields.set(leaf.path.join('.'), leaf.value);
    else fieldsOf(inner, leaf.path, fields);
  }
  return fields;
}

/** A run, with the views of it that the probes compare. */
export class Outcome {
  readonly fields: Map<string, Scalar>;
  private knownFacts: Map<string, Fact> | undefined;

  constructor(
    readonly request: RunRequest,
    readonly trace: Trace,
  ) {
    this.fields = fieldsOf(trace.delivery?.package);
  }

  get facts(): Map<string, Fact> {
    return (this.knownFacts ??= factsOf(this.request.steps, this.trace));
  }

  get delivered(): boolean {
    return this.trace.delivery !== undefined && !this.trace.delivery.refused;
  }

  get exchanges(): Exchange[] {
    return this.trace.steps.flatMap((step) => step.exchanges);
  }

  /** The steps whose tool raised an error, unless the journey expects that or made a backend fail for it. */
  get raised(): number[] {
    return this.trace.steps.flatMap(({ raised, exchanges }, at) => {
      const isMeant =
        (this.request.steps[at] as CallStep).expect !== undefined ||
        exchanges.some(({ reply }) => (reply.status ?? 200) >= 400);
      return raised && !isMeant ? at : [];
    });
  }

  heldValue(name: string): Scalar | undefined {
    return this.facts.get(name)?.held[0]?.value;
  }
}
