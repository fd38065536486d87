import { ts } from '#ts-morph';

/** The name of a table that code looks up by a computed key, so that any entry may be the one that is used. */
export function lookupTableOf(node: ts.Node): string | undefined {
  const table = ts.isPropertyAssignment(node.parent) ? node.parent.parent : node.parent;
  if (!ts.isObjectLiteralExpression(table) && !ts.isArrayLiteralExpression(table)) return undefined;
  const holder = ts.findAncestor(table.parent, (each) => !ts.isAsExpression(each) && !ts.isSatisfiesExpression(each));
  const name =
    holder && ts.isVariableDeclaration(holder) && ts.isIdentifier(holder.name) ? holder.name.text : undefined;
  return name && node.getSourceFile().text.includes(`${name}[`) ? name : undefined;
}

/** What the value of an expression is used for, through any choice, sum, list or object that it is part of. */
function roleOf(node: ts.Node): string | undefined {
  const { parent } = node;
  if (ts.isReturnStatement(parent) || ts.isArrowFunction(parent)) return 'return';
  if (ts.isVariableDeclaration(parent)) return parent.name.getText();
  if (ts.isCallOrNewExpression(parent))
    return `${parent.expression.getText()}(${parent.arguments?.indexOf(node as ts.Expression)})`;
  if (ts.isPropertyAssignment(parent)) return `${roleOf(parent.parent)}.${parent.name.getText()}`;
  if (ts.isConditionalExpression(parent) && parent.condition === node) return undefined;
  if (ts.isBinaryExpression(parent)) {
    const operator = parent.operatorToken.getText();
    if (operator === '=' || operator === '+=') return parent.left.getText();
    if (!['+', '??', '||', '&&'].includes(operator)) return undefined;
  }
  return ts.isExpression(parent) || ts.isTemplateSpan(parent) ? roleOf(parent) : undefined;
}

/** The same for strings of which one function uses one or another in the same way, as the branches of a line are. */
export function slotOf(node: ts.Node): string | undefined {
  const owner = ts.findAncestor(node, ts.isFunctionLike);
  const role = owner && roleOf(node);
  return lookupTableOf(node) ?? (role && `${owner.pos} ${role}`);
}
