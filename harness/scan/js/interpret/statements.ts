import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import { createObject } from '../machine.js';
import type { Scope } from '../scope.js';
import { childScope, declare } from '../scope.js';
import { annotated } from '../state/types.js';
import { noteFunction } from '../tools/definitions.js';
import { isDispatchedIf, isDispatchedSwitch } from '../tools/dispatch.js';
import { truthOf, UNDEFINED, UNKNOWN } from '../values.js';
import { bindPattern } from './bindings.js';
import { createClosure } from './calls.js';
import { createClass } from './classes.js';
import { evaluate } from './expressions.js';
import { executeEach, executeLoop } from './loops.js';
import { equals } from './operators.js';

/** How a statement certainly ends: `jump` is a `break` or `continue`, and `exit` a `return` or `throw`. */
export type Ending = 'jump' | 'exit' | undefined;

export function executeAll(machine: Machine, statements: readonly ts.Statement[], scope: Scope): Ending {
  for (const statement of statements) {
    if (!ts.isFunctionDeclaration(statement) || !statement.body) continue;
    const closure = createClosure(machine, statement, scope);
    const name = statement.name?.text ?? 'default';
    declare(scope, name, closure);
    noteFunction(machine, name, closure);
  }
  for (const statement of statements) {
    const ending = execute(machine, statement, scope);
    if (ending) return ending;
  }
  return undefined;
}

export function executeBlock(machine: Machine, node: ts.Statement | undefined, scope: Scope): Ending {
  return node && executeAll(machine, ts.isBlock(node) ? node.statements : [node], childScope(scope, machine.run));
}

function execute(machine: Machine, node: ts.Statement, scope: Scope): Ending {
  if (ts.isExpressionStatement(node)) evaluate(machine, node.expression, scope);
  else if (ts.isVariableStatement(node)) declareAll(machine, node.declarationList, scope);
  else if (ts.isReturnStatement(node) || ts.isThrowStatement(node)) {
    const value = node.expression ? evaluate(machine, node.expression, scope) : UNDEFINED;
    if (ts.isReturnStatement(node)) machine.run.stack.at(-1)?.returns.push(value);
    return 'exit';
  } else if (ts.isIfStatement(node)) return executeIf(machine, node, scope);
  else if (ts.isBlock(node)) return executeBlock(machine, node, scope);
  else if (ts.isBreakOrContinueStatement(node)) return 'jump';
  else if (ts.isForOfStatement(node) || ts.isForInStatement(node)) return executeEach(machine, node, scope);
  else if (ts.isIterationStatement(node, false)) executeLoop(machine, node, childScope(scope, machine.run));
  else if (ts.isSwitchStatement(node)) executeSwitch(machine, node, scope);
  else if (ts.isTryStatement(node)) return executeTry(machine, node, scope);
  else if (ts.isLabeledStatement(node)) execute(machine, node.statement, scope);
  else if (ts.isClassDeclaration(node)) declare(scope, node.name?.text ?? 'default', createClass(machine, node, scope));
  else if (ts.isEnumDeclaration(node)) declareEnum(machine, node, scope);
  else if (ts.isExportAssignment(node)) declare(scope, 'default', evaluate(machine, node.expression, scope));
  return undefined;
}

export function declareAll(machine: Machine, list: ts.VariableDeclarationList, scope: Scope): void {
  let home = scope;
  if (!(list.flags & ts.NodeFlags.BlockScoped)) {
    while (home.parent && home.parent.owner === scope.owner) home = home.parent;
  }
  for (const { name, type, initializer } of list.declarations) {
    const value = initializer ? evaluate(machine, initializer, scope) : { ...UNDEFINED, loose: true };
    bindPattern(machine, name, annotated(machine, value, type, scope), ts.isIdentifier(name) ? home : scope, type);
  }
}

function declareEnum(machine: Machine, node: ts.EnumDeclaration, scope: Scope): void {
  const object = createObject(machine);
  for (const item of node.members) {
    const value = item.initializer ? evaluate(machine, item.initializer, scope) : UNKNOWN;
    if (ts.isIdentifier(item.name) || ts.isStringLiteral(item.name)) {
      object.properties.set(item.name.text, { value, node: item });
    }
  }
  declare(scope, node.name.text, object);
}

function bothEnd(first: Ending, second: Ending): Ending {
  return first && second && (first === second ? first : 'jump');
}

function executeIf(machine: Machine, node: ts.IfStatement, scope: Scope): Ending {
  const truth = truthOf(evaluate(machine, node.expression, scope));
  if (truth !== undefined) return executeBlock(machine, truth ? node.thenStatement : node.elseStatement, scope);
  const ending = isDispatchedIf(machine, node, scope) ? undefined : executeBlock(machine, node.thenStatement, scope);
  return bothEnd(ending, executeBlock(machine, node.elseStatement, scope));
}

function executeTry(machine: Machine, { tryBlock, catchClause, finallyBlock }: ts.TryStatement, scope: Scope): Ending {
  let ending = executeBlock(machine, tryBlock, scope);
  if (catchClause) {
    const inner = childScope(scope, machine.run);
    if (catchClause.variableDeclaration) bindPattern(machine, catchClause.variableDeclaration.name, UNKNOWN, inner);
    ending = bothEnd(ending, executeBlock(machine, catchClause.block, inner));
  }
  return executeBlock(machine, finallyBlock, scope) ?? ending;
}

function executeSwitch(machine: Machine, node: ts.SwitchStatement, scope: Scope): void {
  const subject = evaluate(machine, node.expression, scope);
  const { clauses } = node.caseBlock;
  const labels = clauses.map((clause) =>
    ts.isCaseClause(clause) ? evaluate(machine, clause.expression, scope) : undefined,
  );
  if (subject.kind !== 'literal' && isDispatchedSwitch(machine, node, labels, scope)) return;
  const matches = labels.map((label) => label && truthOf(equals(subject, label, true)));
  const inner = childScope(scope, machine.run);
  let fallsThrough = false;
  for (const [index, clause] of clauses.entries()) {
    const reached: boolean = fallsThrough || (labels[index] ? matches[index] !== false : !matches.includes(true));
    fallsThrough = reached && !executeAll(machine, clause.statements, childScope(inner, machine.run));
  }
}
