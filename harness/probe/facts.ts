import { isEmpty, leavesOf, ownValue, same, setOwn } from '../json/values.js';
import type { Step } from '../model/contract.js';
import type { Origin } from '../model/evidence.js';
import type { JsonObject, Scalar } from '../model/json.js';
import type { Trace } from '../model/run.js';
import { argumentName } from '../notation/fact-name.js';

/** One value that a fact had. */
export interface Version {
  value: Scalar;
  origin: Origin;
  /** The step that wrote it, or each call in a row that gave it. -1 is the start. */
  steps: number[];
  /** The step that replaced it. */
  until?: number;
}

/** One string, number or boolean in the session, in a tool's arguments or in a result that the contract names, through a whole run. */
export interface Fact {
  name: string;
  path: string[];
  /** Set for an argument. */
  tool?: string;
  versions: Version[];
  /**
   * Its value when the package was sent. If the handoff itself changed it, the package may have been built on either
   * side of that, so the value from before comes first and both are here.
   */
  held: Version[];
}

/** The session after a step. */
export function sessionAfter(trace: Trace, step: number): JsonObject {
  const session = { ...trace.start };
  for (const { writes } of trace.steps.slice(0, step + 1)) for (const key in writes) setOwn(session, key, writes[key]);
  return session;
}

class FactHistory {
  readonly facts = new Map<string, Fact>();
  /** The facts that have a value now, by top-level key or argument. */
  private readonly live = new Map<string, Fact[]>();

  record(values: JsonObject, step: number, origin: Origin): void {
    const tool = origin.kind === 'argument' ? origin.tool : undefined;
    const nameOf = (path: string[]): string => (tool ? argumentName(tool, path) : path.join('.'));
    for (const [key, value] of Object.entries(values)) {
      // A model sends null for an argument that it leaves out.
      if (tool && value === null) continue;
      const now = leavesOf(value, [key])
        .filter((leaf) => !isEmpty(leaf.value))
        .map(({ path, value: leaf }) => {
          const name = nameOf(path);
          const fact = this.facts.get(name) ?? { name, path, tool, versions: [], held: [] };
          this.facts.set(fact.name, fact);
          const last = fact.versions.at(-1);
          if (last?.value === leaf && last.until === undefined) {
            if (tool) last.steps.push(step);
          } else {
            if (last) last.until ??= step;
            fact.versions.push({ value: leaf, origin, steps: [step] });
          }
          return fact;
        });
      const kept = new Set(now);
      const top = nameOf([key]);
      for (const fact of this.live.get(top) ?? []) if (!kept.has(fact)) fact.versions.at(-1)!.until = step;
      this.live.set(top, now);
    }
  }
}

function valueAfter(fact: Fact, step: number): Version | undefined {
  return fact.versions.find(({ steps, until = Infinity }) => steps[0]! <= step && step < until);
}

function changes(before: JsonObject, after: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(after).filter(([key, value]) => !same(value, ownValue(before, key))));
}

/** Every fact of a run, by name. */
export function factsOf(steps: Step[], trace: Trace): Map<string, Fact> {
  const history = new FactHistory();
  const { handoffStep = trace.steps.length, delivery } = trace;
  const sendStep = delivery?.step ?? handoffStep;
  const atSend = new Map<Fact, Version | undefined>();
  const markSend = (): void => history.facts.forEach((fact) => atSend.set(fact, valueAfter(fact, sendStep)));
  history.record(trace.start, -1, { kind: 'start' });
  for (const [index, step] of steps.entries()) {
    if ('tool' in step)
      history.record(trace.steps[index]?.args ?? step.args ?? {}, index, { kind: 'argument', tool: step.tool });
    const origin: Origin = 'tool' in step ? { kind: 'tool', tool: step.tool } : { kind: 'set' };
    history.record(trace.steps[index]?.returned ?? {}, index, origin);
    const seen = index === sendStep ? delivery?.session : undefined;
    if (seen) {
      history.record(changes(sessionAfter(trace, index - 1), seen), index, origin);
      markSend();
    }
    history.record(
      seen ? changes(seen, sessionAfter(trace, index)) : (trace.steps[index]?.writes ?? {}),
      index,
      origin,
    );
    if (index === sendStep && !seen) markSend();
  }
  for (const fact of history.facts.values()) {
    const before = fact.tool && atSend.get(fact) ? undefined : valueAfter(fact, handoffStep - 1);
    fact.held = [...new Set([before, atSend.get(fact)])].filter((version) => version !== undefined);
  }
  return history.facts;
}
