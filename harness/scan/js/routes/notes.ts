import { ts } from '#ts-morph';
import type { FrameworkScan } from '../framework.js';
import type { Call } from '../interpret/calls.js';
import type { Machine, Run } from '../machine.js';
import { functionName } from '../source/syntax.js';
import type { External, Value } from '../values.js';
import { makerName } from './source.js';

/** A call or an assignment that may make an agent or a route. What it means is settled after the walk. */
export interface Note {
  framework: FrameworkScan;
  name: string;
  /** For an assignment, the one value. */
  args: Value[];
  /** What a call of the SDK made, or else the object whose member was called or assigned. */
  subject: Value;
  node: ts.Node;
  run: Run;
  /** The calls that led to it, outermost first. */
  calls: ts.Node[];
  /** The function that returns what was made. */
  factory?: string;
}

function factoryOf({ parent }: ts.Node): string | undefined {
  const owner = ts.isReturnStatement(parent) ? ts.findAncestor(parent, ts.isFunctionLike) : parent;
  return owner && ts.isFunctionLike(owner) ? functionName(owner as ts.FunctionLikeDeclaration) : undefined;
}

function add(machine: Machine, note: Omit<Note, 'run' | 'calls'>): void {
  const { run } = machine;
  machine.notes.push({ ...note, run, calls: run.stack.flatMap(({ call }) => call ?? []) });
  // A helper that hands off has to be walked again for each tool that calls it.
  machine.effects++;
}

export function noteMade(machine: Machine, callee: External, { args, node, instance }: Call, made: External): void {
  const name = makerName(callee);
  const framework = callee.framework ?? machine.frameworks.find(({ routes }) => routes?.addOn === callee.from);
  if (!framework?.routes?.makers.includes(name)) return;
  made.isDistinct = true;
  add(machine, { framework, name, args, node, subject: instance ?? made, factory: factoryOf(node) });
}

export function noteMember(machine: Machine, subject: Value, name: string, args: Value[], node: ts.Node): void {
  for (const framework of machine.frameworks) {
    const { members, ownMembers } = framework.routes ?? {};
    const isOwn = subject.kind === 'external' && subject.framework === framework;
    if (members?.includes(name) || (isOwn && ownMembers?.includes(name)))
      add(machine, { framework, name, args, node, subject });
  }
}
