import { ts } from '#ts-morph';
import { isAssignment, lastName, typeName, unwrap } from './syntax.js';

/** What one pass over the syntax of every file read so far has found. The scan uses it in place of a type checker. */
export interface Survey {
  imports: Map<ts.SourceFile, string[]>;
  /** Variables that are assigned after their declaration, by file. */
  reassigned: Map<ts.SourceFile, Set<string>>;
  assignedProperties: Set<string>;
  /** The comparisons, cases and listeners that test for each string. */
  comparisons: Map<string, ts.Node[]>;
  /** The types that a property of a given name is declared or built with. */
  propertyTypes: Map<string, Set<string>>;
  classesByName: Map<string, ts.ClassLikeDeclaration>;
  classesByMethod: Map<string, ts.ClassLikeDeclaration[]>;
  /** Types given to an SDK as the session's type. */
  stateTypes: Set<string>;
}

export function createSurvey(): Survey {
  return {
    imports: new Map(),
    reassigned: new Map(),
    assignedProperties: new Set(),
    comparisons: new Map(),
    propertyTypes: new Map(),
    classesByName: new Map(),
    classesByMethod: new Map(),
    stateTypes: new Set(),
  };
}

/** Adds a file to the survey, and gives each node its parent on the way. `genericsFor` gives the SDK types in scope for a file with those imports. */
export function surveyFile(survey: Survey, file: ts.SourceFile, genericsFor: (imports: string[]) => string[]): void {
  const imports: string[] = [];
  const reassigned = new Set<string>();
  const typeArguments: [generic: string, argument: string][] = [];

  function noteTarget(target: ts.Node): void {
    if (ts.isIdentifier(target)) reassigned.add(target.text);
    else if (ts.isPropertyAccessExpression(target)) survey.assignedProperties.add(target.name.text);
    else if (!ts.isElementAccessExpression(target)) ts.forEachChild(target, noteTarget);
  }

  const queue: ts.Node[] = [file];
  let node: ts.Node | undefined;
  const enqueue = (child: ts.Node): void => {
    (child as { parent?: ts.Node }).parent = node;
    queue.push(child);
  };
  while ((node = queue.pop())) {
    // Half of all nodes are names and punctuation, which hold nothing.
    if (node.kind <= ts.SyntaxKind.LastToken) continue;
    ts.forEachChild(node, enqueue);
    const specifier = importedBy(node);
    if (specifier) imports.push(specifier);
    const target = changedBy(node);
    if (target) noteTarget(unwrap(target));
    noteMember(survey, node);
    noteComparison(survey, node);
    const argument = (node as ts.NodeWithTypeArguments).typeArguments?.at(ts.isTypeReferenceNode(node) ? 0 : -1);
    if (argument) {
      const generic = ts.isTypeReferenceNode(node) ? node.typeName : (node as ts.CallExpression).expression;
      typeArguments.push([lastName(generic), typeName(argument)]);
    }
  }

  const generics = genericsFor(imports);
  for (const [generic, argument] of typeArguments) {
    if (generics.includes(generic) && argument) survey.stateTypes.add(argument);
  }
  survey.imports.set(file, imports);
  survey.reassigned.set(file, reassigned);
}

/** The specifier in an `import`, an `export ... from`, an `import()` or a `require()`. */
export function importedBy(node: ts.Node): string | undefined {
  let specifier: ts.Node | undefined;
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) specifier = node.moduleSpecifier;
  else if (ts.isExternalModuleReference(node)) specifier = node.expression;
  else if (ts.isCallExpression(node)) {
    const callee = node.expression;
    const imports =
      callee.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === 'require');
    if (imports) specifier = node.arguments[0];
  }
  return specifier && ts.isStringLiteralLike(specifier) ? specifier.text : undefined;
}

/** The operand that an assignment, `++`, `--` or `delete` changes. */
export function changedBy(node: ts.Node): ts.Expression | undefined {
  if (ts.isBinaryExpression(node)) return isAssignment(node.operatorToken.kind) ? node.left : undefined;
  if (ts.isDeleteExpression(node)) return node.expression;
  if (!ts.isPrefixUnaryExpression(node) && !ts.isPostfixUnaryExpression(node)) return undefined;
  const counts = node.operator === ts.SyntaxKind.PlusPlusToken || node.operator === ts.SyntaxKind.MinusMinusToken;
  return counts ? node.operand : undefined;
}

function noteComparison({ comparisons }: Survey, node: ts.Node): void {
  const { EqualsEqualsToken: first, ExclamationEqualsEqualsToken: last } = ts.SyntaxKind;
  const compares = ts.isBinaryExpression(node) && node.operatorToken.kind >= first && node.operatorToken.kind <= last;
  let text: ts.Node | undefined;
  if (compares) text = [node.right, node.left].find(ts.isStringLiteralLike);
  else if (ts.isCaseClause(node)) text = node.expression;
  else if (ts.isCallExpression(node) && /^(on|once|subscribe)$|Listener$/.test(lastName(node)))
    text = node.arguments[0];
  if (text && ts.isStringLiteralLike(text))
    (comparisons.get(text.text) ?? comparisons.set(text.text, []).get(text.text)!).push(node);
}

function noteMember({ propertyTypes, classesByName, classesByMethod }: Survey, node: ts.Node): void {
  if (ts.isClassLike(node)) {
    if (node.name) classesByName.set(node.name.text, node);
    for (const member of node.members) {
      const name = lastName(member.name);
      const value = ts.isPropertyDeclaration(member) ? member.initializer : member;
      if (!name || !value || !ts.isFunctionLike(value)) continue;
      classesByMethod.set(name, [...(classesByMethod.get(name) ?? []), node]);
    }
  } else if (ts.isPropertySignature(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) {
    const initializer = ts.isPropertySignature(node) ? undefined : node.initializer;
    const declared = ts.isPropertyAssignment(node) ? '' : typeName(node.type);
    const type = initializer && ts.isNewExpression(initializer) ? lastName(initializer.expression) : declared;
    const name = lastName(node.name);
    if (type) propertyTypes.set(name, (propertyTypes.get(name) ?? new Set<string>()).add(type));
  }
}
