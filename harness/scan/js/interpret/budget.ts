import type { ts } from 'ts-morph';
import type { Machine, Run } from '../machine.js';
import { encloses } from '../source/syntax.js';
import { ON_CONNECTION } from '../state/roots.js';
import { carriesState } from '../state/whole.js';
import type { Value } from '../values.js';
import { optionsOf, stringOf } from '../values.js';

// Walking every call with its own arguments is exponential at worst. These limits count expressions, not time, so
// the same source always gives the same scan.

const STEPS: Record<Run['kind'], number> = { module: 1_000_000, tool: 100_000, outside: 20_000 };
const MAX_DEPTH = 40;
/** A call at the top of a module may start the whole program. It is given up after this many steps with no new tool. */
const MAX_IDLE = 100_000;
/**
 * The steps that calls of one function may use, in the whole scan, without finding a tool, an access or a useful value.
 */
const MAX_WASTE = 5_000;

/** Whether the run should stop entering functions. */
export function isSpent(run: Run): boolean {
  const isIdle = run.kind === 'module' && run.stack.length > 0 && run.steps - run.idleSince > MAX_IDLE;
  return isIdle || run.steps > STEPS[run.kind] || run.stack.length >= MAX_DEPTH;
}

/** Whether it should also stop repeating loops. What is left is a single pass over the functions already entered. */
export function isOverspent(run: Run): boolean {
  return run.steps > STEPS[run.kind] * 2;
}

function involvesState({ run }: Machine, values: Value[]): boolean {
  const involves = (value: Value): boolean => {
    if (value.kind === 'state') return run.kind === 'tool' || !value.root.guess;
    return (value.kind === 'function' && run.kind === 'tool') || carriesState(value);
  };
  return values.some((value) => optionsOf(value).some(involves));
}

/** Whether to skip a function: it has used up its steps without a finding, and this call passes it no session. */
export function isUnproductive(machine: Machine, node: ts.Node, values: Value[]): boolean {
  const { kind } = machine.run;
  return kind !== 'module' && (machine.waste[kind].get(node) ?? 0) > MAX_WASTE && !involvesState(machine, values);
}

/** Walks a function, and charges the steps to it if they found nothing. */
export function charge(machine: Machine, node: ts.Node, walk: () => Value): Value {
  const { run } = machine;
  const before = {
    steps: run.steps,
    accesses: run.accesses.length,
    columns: run.columns.length,
    definitions: machine.definitions.length,
  };
  if (run.stack.length === 0) run.idleSince = run.steps;
  const result = walk();
  // Outside tools an access is recorded once for each site, so finding it again is not progress.
  // Nor is a look at a connection, which every call of a client library may take.
  const accessed =
    run.kind === 'tool' &&
    run.accesses.findLastIndex(
      ({ kind, root }, at) => at < before.accesses || kind !== 'read' || root.guess?.[0] !== ON_CONNECTION,
    ) >= before.accesses;
  const queried = run.columns.length > before.columns && (run.kind === 'tool' || writesForCaller(run, before.columns));
  if (
    run.kind !== 'module' &&
    !accessed &&
    !queried &&
    machine.definitions.length === before.definitions &&
    !isUseful(result)
  ) {
    const waste = machine.waste[run.kind];
    waste.set(node, (waste.get(node) ?? 0) + run.steps - before.steps);
  }
  return result;
}

/** Whether a call wrote columns that its callers spell. The next may spell others, and missing one could raise a false warning. */
function writesForCaller({ columns, stack }: Run, from: number): boolean {
  const isInCaller = (node: ts.Node): boolean =>
    stack.some(({ function: caller }) => caller.pos <= node.pos && node.end <= caller.end && encloses(caller, node));
  return columns.slice(from).some(({ kind, node }) => kind === 'write' && isInCaller(node));
}

function isUseful(result: Value): boolean {
  const values = result.kind === 'list' ? result.items.slice(0, 1) : [result];
  return values.some((value) => value.kind === 'state' || stringOf(value) !== undefined);
}
