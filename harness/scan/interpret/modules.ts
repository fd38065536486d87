import { ts } from 'ts-morph';
import { createObject, createRun, within } from '../machine.js';
import type { Machine } from '../machine.js';
import { declare, valueOf } from '../scope.js';
import type { Module, Scope } from '../scope.js';
import { importedBy } from '../source/survey.js';
import { hasModifier, lastName } from '../source/syntax.js';
import { optionsOf, UNKNOWN } from '../values.js';
import type { Value } from '../values.js';
import { member } from './members.js';
import { executeAll } from './statements.js';

/** Walks the top of a module, once. */
export function loadModule(machine: Machine, file: ts.SourceFile): Module {
  const loaded = machine.modules.get(file);
  if (loaded) return loaded;
  const run = createRun('module', file);
  const scope: Scope = { bindings: new Map(), run };
  const module: Module = { file, scope, exports: new Map(), stars: [], commonJs: createObject(machine) };
  machine.modules.set(file, module);
  machine.runs.push(run);

  const exports = createObject(machine);
  module.commonJs.properties.set('exports', { value: exports, node: file });
  declare(scope, 'module', module.commonJs);
  declare(scope, 'exports', exports);
  for (const statement of file.statements) {
    linkImports(machine, module, statement);
    linkExports(machine, module, statement);
  }
  within(machine, run, () => executeAll(machine, file.statements, scope));
  return module;
}

export function importModule(machine: Machine, specifier: string, importer: ts.SourceFile): Value {
  const file = machine.sources.imported(specifier, importer);
  if (!file) return { kind: 'external', from: specifier, path: [], framework: machine.sources.frameworkOf(specifier) };
  const module = loadModule(machine, file);
  const isCommonJs = module.exports.size === 0 && module.stars.length === 0;
  return isCommonJs ? commonJsExports(module) : { kind: 'module', module };
}

function commonJsExports({ commonJs }: Module): Value {
  return optionsOf(commonJs.properties.get('exports')?.value ?? UNKNOWN).at(-1)!;
}

export function exportOf(machine: Machine, module: Module, name: string, seen = new Set<Module>()): Value | undefined {
  const own = module.exports.get(name);
  if (own) return own();
  if (seen.has(module)) return undefined;
  seen.add(module);
  let fromPackage: Value | undefined;
  for (const specifier of module.stars) {
    const source = importModule(machine, specifier, module.file);
    if (source.kind === 'external' && source.framework) fromPackage = member(machine, source, { name });
    const found = source.kind === 'module' && exportOf(machine, source.module, name, seen);
    if (found) return found;
  }
  const exports = commonJsExports(module);
  return fromPackage ?? (exports.kind === 'object' ? exports.properties.get(name)?.value : undefined);
}

/** Every export of a module, with those of the modules that it re-exports. */
export function exportsOf(machine: Machine, module: Module, seen = new Set<Module>()): [string, Value][] {
  if (seen.has(module)) return [];
  seen.add(module);
  const inherited = module.stars.flatMap((specifier) => {
    const source = importModule(machine, specifier, module.file);
    return source.kind === 'module' ? exportsOf(machine, source.module, seen) : [];
  });
  return [...inherited, ...[...module.exports].map(([name, get]): [string, Value] => [name, get()])];
}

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

function linkImports(machine: Machine, module: Module, statement: ts.Statement): void {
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

function linkExports(machine: Machine, module: Module, statement: ts.Statement): void {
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
