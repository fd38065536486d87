import { ts } from '#ts-morph';
import { descendants, isReference } from '../describe/uses.js';
import { isAccess, lastName, unwrap } from '../source/syntax.js';

export type Declaration = (ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement) & {
  name: ts.Identifier;
};

/** Stands for an item of a list, or for a key that the source does not spell. */
export const ANY = '*';

export function functionAround(node: ts.Node): ts.FunctionLikeDeclaration | undefined {
  return ts.findAncestor(node.parent, ts.isFunctionLike) as ts.FunctionLikeDeclaration | undefined;
}

function scopeOf(declaration: Declaration): ts.Node {
  const root = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
  if (ts.isParameter(root) || ts.isCatchClause(root.parent)) return root.parent;
  if (!(root.parent.flags & ts.NodeFlags.BlockScoped)) return functionAround(root) ?? root.getSourceFile();
  const statement = root.parent.parent;
  if (!ts.isVariableStatement(statement)) return statement;
  return ts.isCaseOrDefaultClause(statement.parent) ? statement.parent.parent : statement.parent;
}

interface Names {
  declarations: Declaration[];
  references: ts.Identifier[];
}

const namesIn = new WeakMap<ts.Node, Map<string, Names>>();

/** The mentions of a name in the outermost function round it. */
function namesakesOf(name: ts.Identifier): Names | undefined {
  let top: ts.Node = name;
  for (let owner = functionAround(name); owner; owner = functionAround(owner)) top = owner;
  if (top === name) return undefined;
  if (!namesIn.has(top)) {
    const names = new Map<string, Names>();
    for (const node of descendants(top).filter(ts.isIdentifier)) {
      const { parent, text } = node;
      const entry = names.get(text) ?? names.set(text, { declarations: [], references: [] }).get(text)!;
      const declares = ts.isVariableDeclaration(parent) || ts.isParameter(parent) || ts.isBindingElement(parent);
      if (declares && parent.name === node) entry.declarations.push(parent as Declaration);
      else if (isReference(node) && !ts.isTypeNode(parent)) entry.references.push(node);
    }
    namesIn.set(top, names);
  }
  return namesIn.get(top)!.get(name.text);
}

/** Where a function declares the variable; `undefined` for one of a module, or a global. */
export function declarationOf(name: ts.Identifier): Declaration | undefined {
  const declarations = namesakesOf(name)?.declarations ?? [];
  for (let node: ts.Node | undefined = name; node && declarations.length > 0; node = node.parent) {
    const found = declarations.find((declaration) => scopeOf(declaration) === node);
    if (found) return found;
  }
  return undefined;
}

export function referencesTo(name: ts.Identifier): ts.Identifier[] {
  const own = declarationOf(name);
  const { declarations = [], references = [] } = namesakesOf(name) ?? {};
  const scope = own && scopeOf(own);
  return references.filter((reference) =>
    declarations.length > 1
      ? declarationOf(reference) === own
      : scope && reference.pos >= scope.pos && reference.end <= scope.end,
  );
}

export function keyOf(
  node: ts.PropertyAccessExpression | ts.ElementAccessExpression | ts.PropertyName | ts.BindingName,
): string {
  if (ts.isElementAccessExpression(node))
    return ts.isStringLiteralLike(node.argumentExpression) ? node.argumentExpression.text : ANY;
  return lastName(node) || ANY;
}

/** `a.b.c` as `a` and the keys after it. */
export function chainOf(node: ts.Expression): { root: ts.Expression; keys: string[] } {
  const inner = unwrap(node);
  if (!isAccess(inner)) return { root: inner, keys: [] };
  const { root, keys } = chainOf(inner.expression);
  return { root, keys: [...keys, keyOf(inner)] };
}

export function isConstant(node: ts.Expression): boolean {
  const inner = unwrap(node);
  const { TrueKeyword, FalseKeyword, NullKeyword } = ts.SyntaxKind;
  return ts.isLiteralExpression(inner) || [TrueKeyword, FalseKeyword, NullKeyword].includes(inner.kind);
}
