import { ts } from '#ts-morph';
import { isAccess, lastName, unwrap } from '../source/syntax.js';

const LOGGER = /^_?(console|log|logger|logging|debug)$|Log(ger)?$/;
const LEVEL = /^(log|debug|info|warn|error|trace)$/;

/** Whether the call only writes to a log. */
export function isLogCall(node: ts.Node): boolean {
  if (!ts.isCallExpression(node)) return false;
  const callee = unwrap(node.expression);
  if (!isAccess(callee)) return /^(log|debug)$/.test(lastName(callee));
  return (
    LOGGER.test(lastName(callee.expression)) &&
    (LEVEL.test(lastName(callee)) || lastName(callee.expression) === 'console')
  );
}

export function isLogged(node: ts.Node): boolean {
  const user = ts.findAncestor(node.parent, (each) => isLogCall(each) || ts.isStatement(each));
  return user !== undefined && isLogCall(user);
}

export function descendants(root: ts.Node): ts.Node[] {
  const nodes = [root];
  const add = (child: ts.Node): void => void nodes.push(child);
  for (const node of nodes) if (node.kind > ts.SyntaxKind.LastToken) ts.forEachChild(node, add);
  return nodes;
}

const namesIn = new WeakMap<ts.Node, ts.Identifier[]>();

/** Each mention of a variable in a function, other than in a log. A variable that shadows it counts, to be safe. */
function usesOf(name: ts.Identifier, owner: ts.Node): ts.Identifier[] {
  if (!namesIn.has(owner)) namesIn.set(owner, descendants(owner).filter(ts.isIdentifier));
  return namesIn
    .get(owner)!
    .filter((node) => node.escapedText === name.escapedText && node !== name && isReference(node) && !isLogged(node));
}

export function isReference(node: ts.Identifier): boolean {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  return (parent as ts.NamedDeclaration).name !== node && (parent as ts.BindingElement).propertyName !== node;
}

/** The expression together with the casts and parentheses round it. */
export function outermost(node: ts.Expression): ts.Expression {
  const { parent } = node;
  return ts.isExpression(parent) && unwrap(parent) === unwrap(node) ? outermost(parent) : node;
}

/** The properties that a function uses of what it binds to `name`; `undefined` if it may use any. */
export function propertiesUsed(name: ts.BindingName, owner: ts.Node): string[] | undefined {
  if (ts.isArrayBindingPattern(name)) return undefined;
  const parts = ts.isIdentifier(name)
    ? usesOf(name, owner).map((use) => {
        const whole = outermost(use);
        const { parent } = whole;
        if (ts.isPropertyAccessExpression(parent)) return [parent.name.text];
        return ts.isVariableDeclaration(parent) && parent.pos > name.pos
          ? propertiesUsed(parent.name, owner)
          : undefined;
      })
    : name.elements.map((element) => {
        if (element.dotDotDotToken) return propertiesUsed(element.name, owner);
        const key = lastName(element.propertyName ?? element.name);
        if (!key) return undefined;
        return ts.isIdentifier(element.name) && usesOf(element.name, owner).length === 0 ? [] : [key];
      });
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

/** The variables of a function that are given an object or a text made of other values, and then at most logged. */
export function unusedPayloads(owner: ts.Node): ts.Identifier[] {
  return descendants(owner).flatMap((node) => {
    if (!ts.isVariableDeclaration(node) || !node.initializer || !ts.isIdentifier(node.name)) return [];
    const isFilled = ({ parent }: ts.Node): boolean =>
      isAccess(parent) &&
      ts.isBinaryExpression(parent.parent) &&
      parent.parent.left === parent &&
      parent.parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    const isUnused = (name: ts.Identifier): boolean => usesOf(name, owner).every(isFilled);
    return !node.name.text.startsWith('_') && isPayload(unwrap(node.initializer)) && isUnused(node.name)
      ? [node.name]
      : [];
  });
}

function isPayload(node: ts.Expression): boolean {
  if (ts.isObjectLiteralExpression(node)) return node.properties.length > 1;
  if (ts.isTemplateExpression(node)) return node.templateSpans.length > 1;
  if (!ts.isCallExpression(node)) return false;
  const name = lastName(node);
  if (name === 'stringify') return node.arguments[0] !== undefined && isPayload(unwrap(node.arguments[0]));
  return /^(build|make|format|compose)\w*(Payload|Package|Summary|Context|Brief|Handoff)/.test(name);
}
