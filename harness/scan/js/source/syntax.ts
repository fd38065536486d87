import { ts } from '#ts-morph';

/** The expression inside parentheses, casts, `!` and `await`. */
export function unwrap(node: ts.Expression): ts.Expression {
  let inner = node;
  while (isWrapper(inner)) inner = inner.expression;
  return inner;
}

const WRAPPERS = new Set([
  ts.SyntaxKind.ParenthesizedExpression,
  ts.SyntaxKind.AsExpression,
  ts.SyntaxKind.TypeAssertionExpression,
  ts.SyntaxKind.SatisfiesExpression,
  ts.SyntaxKind.NonNullExpression,
  ts.SyntaxKind.AwaitExpression,
]);

function isWrapper(node: ts.Node): node is ts.Node & { expression: ts.Expression } {
  return WRAPPERS.has(node.kind);
}

export function isAccess(node: ts.Node): node is ts.PropertyAccessExpression | ts.ElementAccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function isAssignment(kind: ts.SyntaxKind): boolean {
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

/** The last name in `a`, `a.b` or `a.b()`; empty for anything else. */
export function lastName(node: ts.Node | undefined): string {
  if (!node) return '';
  if (ts.isIdentifier(node) || ts.isPrivateIdentifier(node) || ts.isStringLiteralLike(node)) return node.text;
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  if (ts.isQualifiedName(node)) return node.right.text;
  return isWrapper(node) || ts.isCallExpression(node) ? lastName(node.expression) : '';
}

const TRANSPARENT_TYPES = new Set(['Partial', 'Readonly', 'Required', 'Promise', 'NonNullable', 'Pick', 'Omit']);

/** The named type in an annotation, seen through `| undefined` and wrappers such as `Partial`. */
export function namedType(type: ts.TypeNode | undefined): ts.EntityName | undefined {
  if (!type) return undefined;
  if (ts.isUnionTypeNode(type) || ts.isIntersectionTypeNode(type)) return type.types.map(namedType).find(Boolean);
  // In `typeof Trip.State`, the first name is the one that tells states apart.
  if (ts.isTypeQueryNode(type)) return ts.isQualifiedName(type.exprName) ? type.exprName.left : type.exprName;
  if (ts.isImportTypeNode(type)) return type.qualifier;
  if (!ts.isTypeReferenceNode(type)) return undefined;
  if (lastName(type.typeName) === 'Record' || lastName(type.typeName).length < 2) return undefined;
  return TRANSPARENT_TYPES.has(lastName(type.typeName)) ? namedType(type.typeArguments?.[0]) : type.typeName;
}

export function typeName(type: ts.TypeNode | undefined): string {
  return lastName(namedType(type));
}

/** A function's own name, or that of the variable that it initialises. */
export function functionName(node: ts.FunctionLikeDeclaration): string {
  return lastName(node.name ?? (ts.isVariableDeclaration(node.parent) ? node.parent.name : undefined));
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (ts.getModifiers(node)?.some((modifier) => modifier.kind === kind) ?? false);
}

export function encloses(outer: ts.Node, inner: ts.Node | undefined): boolean {
  return ts.findAncestor(inner, (node) => node === outer) !== undefined;
}
