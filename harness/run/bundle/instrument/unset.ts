// A program's start-up fills variables that a handler then uses. No start-up runs, so each is a stand-in while it is empty.
import { ts } from '#ts-morph';
import { truthOf } from '../../../guess/conditions.js';
import { descendants } from '../../../scan/js/describe/uses.js';
import { isAssignment, lastName } from '../../../scan/js/source/syntax.js';
import { RUNTIME, type Rewrite, type Rewriter } from './rewriter.js';

const EMPTY = /^(null|undefined|''|""|)$/;

function isAssigned(node: ts.Node): boolean {
  const { parent } = node;
  const isStepped =
    ts.isPostfixUnaryExpression(parent) ||
    ts.isDeleteExpression(parent) ||
    /^(\+\+|--)/.test(ts.isPrefixUnaryExpression(parent) ? parent.getText() : '');
  return (
    isStepped || (ts.isBinaryExpression(parent) && parent.left === node && isAssignment(parent.operatorToken.kind))
  );
}

/** The functions whose own variables count, as they run only to make a handler. */
export function fillingUnset({ file }: Rewriter, makers: ts.Node[]): Rewrite {
  const nodes = descendants(file);
  const ownerOf = (node: ts.Node): ts.Node => ts.findAncestor(node.parent, ts.isFunctionLike) ?? file;
  const isName = (node: ts.Node): boolean =>
    'name' in node.parent && node.parent.name === node && !ts.isShorthandPropertyAssignment(node.parent);
  const empty = nodes
    .filter(ts.isVariableDeclaration)
    .filter((node) => ts.isVariableStatement(node.parent.parent) && [file, ...makers].includes(ownerOf(node)))
    .filter(
      ({ name, initializer }) =>
        EMPTY.test(initializer?.getText() ?? '') && ts.isIdentifier(name) && truthOf(name.text) !== false,
    );
  const globals = nodes.filter(
    (node) =>
      ts.isPropertyAccessExpression(node) &&
      /^global(This)?$/.test(node.expression.getText()) &&
      !(node.name.text in globalThis),
  );
  /** With the class that start-up would have built. */
  const reads = new Map<ts.Node, string | undefined>();
  const addReads = (uses: ts.Node[], declaredIn: ts.Node): void => {
    // Code that sets it when it is empty needs no stand-in.
    const setters = uses.filter(isAssigned).map(ownerOf);
    const built = uses
      .map(({ parent }) => ts.isBinaryExpression(parent) && parent.right)
      .find((value) => value && ts.isNewExpression(value));
    const made =
      built && ts.isNewExpression(built) && ts.isIdentifier(built.expression) ? built.expression.text : undefined;
    for (const use of uses)
      if (![declaredIn, ...setters].includes(ownerOf(use)) && !ts.findAncestor(use, ts.isTypeNode))
        reads.set(use, made);
  };
  for (const declaration of empty) {
    const alike = nodes.filter(
      (node) => ts.isIdentifier(node) && node.text === lastName(declaration.name) && node !== declaration.name,
    );
    const isShadowed = alike.some(
      ({ parent }, at) =>
        isName(alike[at]!) &&
        (ts.isVariableDeclaration(parent) || ts.isParameter(parent) || ts.isBindingElement(parent)),
    );
    const uses = alike.filter(
      (node) => !isName(node) && !ts.isExportSpecifier(node.parent) && !ts.isBindingElement(node.parent),
    );
    if (!isShadowed) addReads(uses, ownerOf(declaration));
  }
  for (const name of new Set(globals.map(lastName)))
    addReads(
      globals.filter((node) => lastName(node) === name),
      file,
    );
  for (const Class of nodes.filter(ts.isClassLike)) {
    const fields = descendants(Class).filter(
      (node): node is ts.PropertyAccessExpression =>
        ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword,
    );
    const constructor = Class.members.find(ts.isConstructorDeclaration);
    const firstValues = new Map([
      ...Class.members
        .filter(ts.isPropertyDeclaration)
        .map(({ name, initializer }) => [lastName(name), initializer] as const),
      ...fields
        .filter((use) => isAssigned(use) && ownerOf(use) === constructor)
        .map((use) => [lastName(use), (use.parent as ts.BinaryExpression).right] as const),
    ]);
    for (const [name, value] of firstValues)
      if (EMPTY.test(value?.getText() ?? '') && truthOf(name) !== false)
        addReads(
          fields.filter((use) => lastName(use) === name),
          file,
        );
  }
  return (node, text) => {
    if (!reads.has(node)) return text;
    const filled = `${RUNTIME}.unlessSet("${lastName(node)}", ${text}, () => ${reads.get(node)})`;
    return ts.isShorthandPropertyAssignment(node.parent)
      ? `${text}: ${filled}`
      : ts.isNewExpression(node.parent) && node.parent.expression === node
        ? `(${filled})`
        : filled;
  };
}
