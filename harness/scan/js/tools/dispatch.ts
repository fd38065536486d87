import { ts } from '#ts-morph';
import { evaluate } from '../interpret/expressions.js';
import type { Machine } from '../machine.js';
import type { Scope } from '../scope.js';
import { functionName, lastName, unwrap } from '../source/syntax.js';
import type { Value } from '../values.js';
import { stringOf } from '../values.js';
import { addDefinition } from './definitions.js';

export const NAMES_A_TOOL = /name$|^(tool|fn|func)$/i;

/** Whether the code is choosing what to do by the name of the tool that the model called. */
function choosesTool(machine: Machine, subject: ts.Expression, names: (string | undefined)[], scope: Scope): boolean {
  const inner = unwrap(subject);
  const last = lastName(inner);
  if (machine.run.kind === 'tool' || !NAMES_A_TOOL.test(last)) return false;
  if (names.some((name) => name !== undefined && machine.manifest.has(name))) return true;
  const owner = scope.owner && functionName(scope.owner as ts.FunctionLikeDeclaration);
  const holder = ts.isPropertyAccessExpression(inner) ? lastName(inner.expression) : '';
  // A user interface also switches on tool names, to choose what to show.
  if (/x$/.test(subject.getSourceFile().fileName) || /render|format|label|describe|display|icon/i.test(owner ?? ''))
    return false;
  if (/^(get|is|to|has|generate|build|map)[A-Z]/.test(owner ?? '')) return false;
  return (
    /tool|function|func|fn|call$/i.test(holder) ||
    /^(tool|func|fn)/i.test(last) ||
    /tool|function_?call|dispatch/i.test(owner ?? '')
  );
}

/** Makes a tool of each case of a dispatcher's `switch`. */
export function isDispatchedSwitch(
  machine: Machine,
  node: ts.SwitchStatement,
  labels: (Value | undefined)[],
  scope: Scope,
): boolean {
  const names = labels.map(stringOf);
  if (!names.some(Boolean) || !choosesTool(machine, node.expression, names, scope)) return false;
  const { clauses } = node.caseBlock;
  for (const [index, clause] of clauses.entries()) {
    const name = names[index];
    // The following clauses are included, for a case that falls through.
    const statements = clauses.slice(index).flatMap((each) => [...each.statements]);
    if (name) addDefinition(machine, { role: 'tool', node: clause, name, body: { statements, scope }, parameters: [] });
  }
  return true;
}

/** Makes a tool of the branch in `if (call.name === 'hold_space')`, which more conditions may follow. */
export function isDispatchedIf(machine: Machine, node: ts.IfStatement, scope: Scope): boolean {
  let test = unwrap(node.expression);
  while (ts.isBinaryExpression(test) && test.operatorToken.kind === ts.SyntaxKind.AmpersandAmpersandToken)
    test = unwrap(test.left);
  if (!ts.isBinaryExpression(test) || !/^===?$/.test(ts.tokenToString(test.operatorToken.kind) ?? '')) return false;
  if (!NAMES_A_TOOL.test(lastName(test.left)) || ts.isCallExpression(test.right)) return false;
  const name = stringOf(evaluate(machine, test.right, scope));
  if (!name || !choosesTool(machine, test.left, [name], scope)) return false;
  addDefinition(machine, {
    role: 'tool',
    node,
    name,
    body: { statements: [node.thenStatement], scope },
    parameters: [],
  });
  return true;
}
