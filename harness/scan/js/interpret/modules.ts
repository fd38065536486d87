import type { ts } from 'ts-morph';
import type { Machine } from '../machine.js';
import { createObject, createRun, within } from '../machine.js';
import type { Module, Scope } from '../scope.js';
import { declare } from '../scope.js';
import type { Value } from '../values.js';
import { optionsOf, UNKNOWN } from '../values.js';
import { linkExports, linkImports } from './links.js';
import { member } from './members.js';
import { executeAll } from './statements.js';

/** Walks the top of a module, once. */
export function loadModule(machine: Machine, file: ts.SourceFile): Module {
  const loaded = machine.modules.get(file);
  if (loaded) return loaded;
  const run = createRun('module', file);
  const scope: Scope = { bindings: new Map(), run, reassigned: machine.sources.survey.reassigned.get(file) };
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
