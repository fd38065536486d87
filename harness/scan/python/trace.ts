import type { Place } from '../../model/scan.js';
import type { Modules } from './modules.js';
import type { Definition } from './syntax/tree.js';
import type { PythonSite } from './types.js';
import { now, type Closure, type Collection, type Scope, type Value } from './values.js';

/** How a block ends, if it does not run on. */
export type Exit = 'continue' | 'break' | 'return' | 'raise';

/** Something that has to hold for the current statement to run. */
export interface Condition {
  arm: string;
  /** The memory keys that it tests. */
  reads: string[];
  /** The tool may carry on though it does not hold. */
  isDoubt: boolean;
  /** The condition still holds after its `if`, because the other arm ended with this exit. */
  until?: Exit;
  born: number;
}

export interface Frame {
  scope: Scope;
  callee?: Closure;
  /** The call that made the frame, and what it passed. */
  site?: Place;
  passed: Value[];
  returns: Value[];
  yields?: Collection;
  /** The variables at each `break` and `continue` of the innermost loop. */
  loop?: Record<'break' | 'continue', Scope['names'][]>;
  line: number;
}

class OutOfSteps extends Error {}

const STEPS = 200_000;
const STEPS_ASIDE = 30_000;

/** One walk through a tool, or through the top level of a module. */
export class Trace {
  readonly writes: PythonSite[] = [];
  readonly reads: PythonSite[] = [];
  readonly escapes: Place[] = [];
  /** What was made before this is module state, which other calls see too. */
  readonly born = now();
  readonly callers: Frame[] = [];
  frame: Frame;
  conditions: Condition[] = [];
  isCaught = false;
  /** Nothing is recorded while a loop's body is walked only to learn what it changes. */
  isSilent = false;
  /** The context was put where any function could find it. */
  isContextShared = false;
  private steps = STEPS;
  private spareSteps = STEPS;
  private isAside = false;
  private readonly visits = new Map<number, number>();

  constructor(
    readonly modules: Modules,
    scope: Scope,
    readonly tool?: Definition,
  ) {
    this.frame = { scope, passed: [], returns: [], line: tool?.line ?? 1 };
  }

  get scope(): Scope {
    return this.frame.scope;
  }

  get place(): Place {
    return { file: this.scope.module.file, line: this.frame.line };
  }

  step(amount = 1): void {
    this.steps -= amount;
    if (this.steps < 0) throw new OutOfSteps();
  }

  /** Resumes after a statement that ran out of steps, with a small budget so that many such statements stay quick. */
  renew(): void {
    Object.assign(this, { steps: STEPS_ASIDE, conditions: [], isCaught: false, isSilent: false });
  }

  /** A name for this visit to the `if` on a line. The arms of two visits do not exclude each other. */
  visit(line: number): string {
    const count = (this.visits.get(line) ?? 0) + 1;
    if (!this.isSilent) this.visits.set(line, count);
    return count === 1 ? `${line}` : `${line}.${count}`;
  }

  /** The conditions entered since an object was made. A change to it under any of them may not happen. */
  doubtsSince(born: number): Condition[] {
    return this.conditions.filter((condition) => condition.isDoubt && condition.born > born);
  }

  escape(place = this.place): void {
    if (this.isSilent || this.escapes.some(({ file, line }) => file === place.file && line === place.line)) return;
    this.escapes.push(place);
  }

  /**
   * Walks code that cannot reach the memory with a step budget of its own, so that running out loses only its result.
   */
  aside(work: () => Value): Value | undefined {
    if (this.isAside) return work();
    const { steps, isCaught, isSilent } = this;
    const conditions = [...this.conditions];
    const allowed = Math.min(STEPS_ASIDE, this.spareSteps);
    Object.assign(this, { steps: allowed, isAside: true });
    try {
      return work();
    } catch (error) {
      if (!(error instanceof OutOfSteps)) throw error;
      Object.assign(this, { conditions, isCaught, isSilent });
      return undefined;
    } finally {
      this.spareSteps -= allowed - this.steps;
      Object.assign(this, { steps, isAside: false });
    }
  }
}

/** Whether `work` came to its end, within its steps and the stack. */
export function finishes(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof OutOfSteps || error instanceof RangeError) return false;
    throw error;
  }
}
