import { ts } from '#ts-morph';
import { isServiceKey, isServiceName } from '../../../guess/variables.js';
import type { Machine } from '../machine.js';
import type { State, Value } from '../values.js';
import { isNothing, optionsOf, UNKNOWN } from '../values.js';
import { descend, record } from './record.js';

/** Notes a write. `how` is `in place` for an assignment or a mutating method, which some SDKs do not persist. */
export function write(machine: Machine, target: State, value: Value, node: ts.Node, how: 'in place' | 'update'): void {
  const { root, path } = target;
  if (path.slice(0, -1).some(root.guess ? isServiceName : isServiceKey)) return;
  const copied = root.access === 'store' || (root.access === 'snapshot' && path.length <= 1 && !target.open);
  const kind = root.isNew && machine.run.kind !== 'tool' ? 'seed' : 'write';
  if (kind === 'seed' && isNothing(value)) return;
  const access = record(machine, how === 'in place' && copied ? 'discarded' : kind, target, node);
  access.clears = isNothing(value) && !(value.kind === 'literal' && value.loose) && !(target.open && path.length > 0);
  access.isFixed = !access.clears && (optionsOf(value).every(isConstant) || isCounted(node));
  for (const source of spreadInto(value)) {
    if (source.read?.key === access.key) source.read.writtenBack = true;
  }
}

export function isConstant(value: Value): boolean {
  if (value.kind === 'list') return value.exact && value.items.length === 0;
  return value.kind === 'literal' && (!value.loose || typeof value.value === 'boolean');
}

/** Whether the write is `count++`, `count += 1` or `count = (count ?? 0) + 1`. */
function isCounted(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) return true;
  const given = ts.isCallExpression(node)
    ? node.arguments.at(-1)
    : ts.isPropertyAssignment(node)
      ? node.initializer
      : parent;
  return given !== undefined && isCount(given);
}

/** One more than something, perhaps by way of a variable, or with a reset as in `ok ? 0 : tries + 1`. */
function isCount(node: ts.Node, hops = 2): boolean {
  if (ts.isParenthesizedExpression(node)) return isCount(node.expression, hops);
  if (ts.isConditionalExpression(node))
    return [node.whenTrue, node.whenFalse].every((branch) => ts.isNumericLiteral(branch) || isCount(branch, hops));
  if (ts.isIdentifier(node)) {
    const initializer = hops > 0 ? constantNamed(node) : undefined;
    return initializer !== undefined && isCount(initializer, hops - 1);
  }
  if (!ts.isBinaryExpression(node)) return false;
  if (node.operatorToken.kind === ts.SyntaxKind.EqualsToken) return isCount(node.right, hops);
  return /\+=? ?1$/.test(node.getText());
}

/** What a `const` of the same function is set to. */
function constantNamed(name: ts.Identifier): ts.Expression | undefined {
  for (let block = name.parent; block && !ts.isFunctionLike(block); block = block.parent) {
    const found = (ts.isBlock(block) ? block.statements.filter(ts.isVariableStatement) : [])
      .flatMap(({ declarationList }) => [...declarationList.declarations])
      .find((declaration) => declaration.name.getText() === name.text);
    if (found) return found.parent.flags & ts.NodeFlags.Const ? found.initializer : undefined;
  }
  return undefined;
}

function spreadInto(value: Value): State[] {
  const parts = value.kind === 'object' ? value.spreads : value.kind === 'list' ? value.items : [];
  return parts.flatMap(optionsOf).filter((part) => part.kind === 'state');
}

/** Notes a write of each property of `update`. */
export function patch(machine: Machine, target: State, update: Value, node: ts.Node, how: 'in place' | 'update'): void {
  for (const option of optionsOf(update)) {
    if (option.kind === 'literal' || isSame(option, target)) continue;
    if (option.kind !== 'object') {
      write(machine, descend(target, { name: null }), UNKNOWN, node, how);
      continue;
    }
    for (const [name, property] of option.properties) {
      write(machine, descend(target, { name }), property.value, property.node, how);
    }
    for (const { prefix, value, node: place } of option.computed) {
      write(machine, descend(target, { name: null, prefix }), value, place, how);
    }
    for (const spread of option.spreads) {
      if (spread.kind === 'state' && spread.read && isSame(spread, target)) spread.read.writtenBack = true;
      patch(machine, target, spread, node, how);
    }
  }
}

function isSame(value: Value, state: State): boolean {
  return value.kind === 'state' && !value.open && value.path.join('.') === state.path.join('.');
}
