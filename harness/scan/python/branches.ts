import type { Condition, Exit, Trace } from './trace.js';
import { either, now, truthOf, type Scope, type Value } from './values.js';

export type Walk = () => Exit | undefined;

interface Walked {
  condition: Condition;
  exit: Exit | undefined;
  names: Scope['names'];
  reach: number;
}

/** From the exit that skips the least to the one that skips the most. */
const EXITS = [undefined, 'continue', 'break', 'return', 'raise'];

/** The variables after any one of several ways of getting here. */
export function mergedNames(states: Scope['names'][], reads: string[] = []): Scope['names'] {
  const merged = new Map<string, Value>();
  for (const state of states)
    for (const [name, value] of state) {
      const other = merged.get(name);
      merged.set(name, other && other !== value ? either([other, value], reads) : value);
    }
  return merged;
}

/** Walks the arm that `test` picks, or both if the source does not say which. */
export function branch(
  trace: Trace,
  test: Value,
  line: number,
  yes: Walk,
  no: Walk = () => undefined,
): Exit | undefined {
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? yes() : no();
  const { scope } = trace;
  const before = scope.names;
  trace.step(before.size >> 3);
  const id = trace.visit(line);
  const reads = test.reads ?? [];
  const walk = (arm: Walk, index: number): Walked => {
    const condition = { arm: `${id}:${index}`, reads, isDoubt: true, born: now() };
    scope.names = new Map(before);
    trace.conditions.push(condition);
    const exit = arm();
    trace.conditions = trace.conditions.filter((each) => each !== condition);
    return { condition, exit, names: scope.names, reach: EXITS.indexOf(exit) };
  };
  const [first, second] = [walk(yes, 0), walk(no, 1)];
  if (first.exit === second.exit) {
    scope.names = mergedNames([first.names, second.names], reads);
    return first.exit;
  }
  const [stays, leaves] = first.reach < second.reach ? [first, second] : [second, first];
  const endsTool =
    leaves.exit === 'raise' || (leaves.exit === 'return' && trace.frame.callee?.definition === trace.tool);
  trace.conditions.push({ ...stays.condition, isDoubt: !endsTool, until: leaves.exit });
  scope.names = stays.names;
  return stays.exit;
}

/** As `branch`, for arms that give a value. */
export function choose(trace: Trace, test: Value, line: number, yes: () => Value, no: () => Value): Value {
  const results: Value[] = [];
  const keep = (arm: () => Value) => () => void results.push(arm());
  branch(trace, test, line, keep(yes), keep(no));
  return either(results, test.reads);
}

/** Drops the conditions that arose since `born` and that last only until `exit`. */
export function release(trace: Trace, born: number, exit: Exit): void {
  trace.conditions = trace.conditions.filter((condition) => condition.born < born || condition.until !== exit);
}
