import { memoize } from '../json/memoize.js';
import { leavesOf, unwrap } from '../json/values.js';
import { shows } from '../match/shows.js';
import type { CallStep } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { Json, Scalar } from '../model/json.js';
import type { RunRequest, Trace } from '../model/run.js';
import { effectsOf, isAtOutlet } from '../notation/effects.js';
import { indexByFact } from '../notation/fact-name.js';
import { factsOf, sessionAfter, type Fact } from './facts.js';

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
  /** The session after a step. */
  readonly sessionAfter = memoize((step: number) => sessionAfter(this.trace, step));
  private knownFacts: Map<string, Fact> | undefined;
  private covered: ((name: string) => Fact[]) | undefined;
  private texts: Set<Scalar> | undefined;
  private knownRaised: number[] | undefined;
  private knownRefusals: Effect[] | undefined;

  constructor(
    readonly request: RunRequest,
    readonly trace: Trace,
  ) {
    this.fields = fieldsOf(trace.delivery?.package);
  }

  get facts(): Map<string, Fact> {
    return (this.knownFacts ??= factsOf(this.request.steps, this.trace));
  }

  /** The facts that a name in the contract covers. */
  factsUnder(name: string): Fact[] {
    return (this.covered ??= indexByFact([...this.facts.values()], (fact) => fact.name))(name);
  }

  /** Whether any field of the package shows a value. */
  shows(value: Scalar): boolean {
    const texts = (this.texts ??= new Set(this.fields.values()));
    return texts.has(value) || [...texts].some((text) => shows(text, value));
  }

  /** The desk's effects that were refused, and not accepted on a later try. */
  get refusals(): Effect[] {
    const { ledger, steps } = this.trace;
    const isRetried = ({ target }: Effect, at: number): boolean =>
      ledger.slice(at + 1).some((later) => later.target === target && !later.refused);
    return (this.knownRefusals ??= ledger.filter(
      (effect, at) => effect.refused && effect.desk && effect.step < steps.length && !isRetried(effect, at),
    ));
  }

  /** Whether the desk took the package. It did not if the handoff ended in the refusal of something that it lacks. */
  get delivered(): boolean {
    const { delivery, ledger } = this.trace;
    if (!delivery || delivery.refused) return false;
    const last = this.refusals.length > 0 ? ledger.findLast(isAtOutlet) : undefined;
    if (last?.desk !== 'outlet' || !this.refusals.includes(last)) return true;
    const offered = [...fieldsOf(last.payload).values()];
    return ![...this.facts.values()].some(({ versions }) =>
      versions.some(
        ({ value }) => typeof value !== 'boolean' && offered.some((text) => shows(text, value)) && !this.shows(value),
      ),
    );
  }

  get requests(): Effect[] {
    return effectsOf(this.trace, 'request');
  }

  /** The steps whose tool raised an error, unless the journey expects that or made a backend fail for it. */
  get raised(): number[] {
    return (this.knownRaised ??= this.trace.steps.flatMap(({ raised }, at) => {
      if (!raised) return [];
      const isMeant =
        (this.request.steps[at] as CallStep).expect !== undefined ||
        this.trace.ledger.some(({ step, refused }) => step === at && refused);
      return isMeant ? [] : at;
    }));
  }

  heldValue(name: string): Scalar | undefined {
    return this.facts.get(name)?.held[0]?.value;
  }
}
