import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import type { Module } from '../scope.js';
import { valueOf } from '../scope.js';
import { importedBy } from '../source/survey.js';
import { hasModifier, lastName } from '../source/syntax.js';
import type { Value } from '../values.js';
import { UNKNOWN } from '../values.js';
import { member } from './members.js';
import { importModule } from './modules.js';

function linkTo(
  machine: Machine,
  { file, scope }: Module,
  specifier: string,
  name?: string,
): Parameters<typeof valueOf>[0] {
  const link = (): Value => {
    const source = importModule(machine, specifier, file);
    if (name === undefined || (name === 'default' && source.kind !== 'module')) return source;
    return member(machine, source, { name });
  };
  return { value: UNKNOWN, scope, link };
}

export function linkImports(machine: Machine, module: Module, statement: ts.Statement): void {
  const isRequire = ts.isImportEqualsDeclaration(statement);
  const specifier = importedBy(isRequire ? statement.moduleReference : statement);
  if (specifier === undefined) return;
  const bind = (local: ts.Identifier, name?: string): void => {
    module.scope.bindings.set(local.text, linkTo(machine, module, specifier, name));
  };
  if (isRequire) bind(statement.name);
  if (!ts.isImportDeclaration(statement) || !statement.importClause) return;
  const { name, namedBindings } = statement.importClause;
  if (name) bind(name, 'default');
  if (!namedBindings) return;
  if (ts.isNamespaceImport(namedBindings)) bind(namedBindings.name);
  else for (const element of namedBindings.elements) bind(element.name, (element.propertyName ?? element.name).text);
}

export function linkExports(machine: Machine, module: Module, statement: ts.Statement): void {
  const expose = (name: string, local: string, specifier?: string, whole = false): void => {
    const linked = specifier === undefined ? undefined : linkTo(machine, module, specifier, whole ? undefined : local);
    module.exports.set(name, () => {
      const binding = linked ?? module.scope.bindings.get(local);
      return binding ? valueOf(binding) : UNKNOWN;
    });
  };
  if (ts.isExportDeclaration(statement)) {
    const specifier = importedBy(statement);
    const clause = statement.exportClause;
    if (!clause) module.stars.push(specifier ?? '');
    else if (ts.isNamespaceExport(clause)) expose(clause.name.text, '', specifier, true);
    else
      for (const { name, propertyName } of clause.elements) expose(name.text, (propertyName ?? name).text, specifier);
  } else if (ts.isExportAssignment(statement)) {
    expose('default', 'default');
  } else if (hasModifier(statement, ts.SyntaxKind.ExportKeyword)) {
    const isDefault = hasModifier(statement, ts.SyntaxKind.DefaultKeyword);
    for (const name of declaredNames(statement)) expose(isDefault ? 'default' : name, name);
  }
}

function declaredNames(node: ts.Node): string[] {
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(declaredNames);
  if (ts.isOmittedExpression(node)) return [];
  const { name } = node as ts.NamedDeclaration;
  if (name && (ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name))) {
    return [...name.elements].flatMap(declaredNames);
  }
  return [lastName(name) || 'default'];
}
