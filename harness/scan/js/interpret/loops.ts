import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import type { Scope } from '../scope.js';
import { childScope } from '../scope.js';
import type { Value } from '../values.js';
import { UNKNOWN } from '../values.js';
import { assignTo } from './assignments.js';
import { bindPattern } from './bindings.js';
import { isOverspent } from './budget.js';
import { evaluate } from './expressions.js';
import { itemsOf } from './lists.js';
import { entriesOf } from './objects.js';
import type { Ending } from './statements.js';
import { declareAll, executeBlock } from './statements.js';

/** Walks the body once for each item that the source lists, so that a loop over keys gives each key. */
export function executeEach(machine: Machine, node: ts.ForInOrOfStatement, scope: Scope): Ending {
  const source = evaluate(machine, node.expression, scope);
  const items: Value[] = ts.isForOfStatement(node)
    ? itemsOf(machine, source, node)
    : entriesOf(machine, source).map(([key]) => key);
  for (const item of items.length > 0 ? items : [UNKNOWN]) {
    const inner = childScope(scope, machine.run);
    const { initializer } = node;
    if (!ts.isVariableDeclarationList(initializer)) assignTo(machine, initializer, item, inner);
    else if (initializer.declarations[0]) bindPattern(machine, initializer.declarations[0].name, item, inner);
    const ending = executeBlock(machine, node.statement, inner);
    // Only a gate needs to know that a loop returns; elsewhere it is safer to go on and see what follows.
    if (ending === 'exit' && machine.run.unset !== undefined && source.kind === 'list' && source.exact) return ending;
    if (isOverspent(machine.run)) break;
  }
  return undefined;
}

export function executeLoop(machine: Machine, node: ts.IterationStatement, scope: Scope): void {
  if (ts.isForStatement(node)) {
    const { initializer, condition, incrementor } = node;
    if (initializer && ts.isVariableDeclarationList(initializer)) declareAll(machine, initializer, scope);
    // Stepping before the body makes the counter unknown, so that `keys[i]` stands for every key.
    for (const part of [incrementor, condition]) if (part) evaluate(machine, part, scope);
  } else if (ts.isWhileStatement(node) || ts.isDoStatement(node)) evaluate(machine, node.expression, scope);
  executeBlock(machine, node.statement, scope);
}
