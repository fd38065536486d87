import type { ts } from 'ts-morph';
import { unique } from '../../../json/lists.js';
import type { Place, ScannedExport } from '../../../model/scan.js';
import { exportsOf, importModule } from '../interpret/modules.js';
import type { Machine } from '../machine.js';
import type { Sources } from '../source/sources.js';
import type { Definition } from '../tools/definitions.js';
import type { Tool } from '../tools/select.js';
import type { Value } from '../values.js';
import { optionsOf } from '../values.js';
import { signatureOf } from './dispatchers.js';

/** For each scanned file, the files that reach it by imports and that no other file imports. */
export function entriesByFile(sources: Sources): Map<ts.SourceFile, ts.SourceFile[]> {
  const importsOf = (file: ts.SourceFile): ts.SourceFile[] =>
    (sources.survey.imports.get(file) ?? []).flatMap((specifier) => sources.imported(specifier, file) ?? []);
  const graph = new Map([...sources.scanned].map((file) => [file, importsOf(file)]));
  const imported = new Set([...graph.values()].flat());
  const entries = new Map<ts.SourceFile, ts.SourceFile[]>();
  const reachFrom = (entry: ts.SourceFile): void => {
    const reached = new Set([entry]);
    for (const file of reached) {
      if (!entries.has(file)) entries.set(file, []);
      entries.get(file)!.push(entry);
      for (const next of graph.get(file) ?? []) reached.add(next);
    }
  };
  for (const file of graph.keys()) if (!imported.has(file)) reachFrom(file);
  // What is left is imported only from within a cycle.
  for (const file of graph.keys()) if (!entries.has(file)) reachFrom(file);
  return entries;
}

/**
 * Tells whether only a web page brings a file together with the tools, which are in `holders`. The agent's own files are
 * those that run a tool's file, and all that these run, without going through a page.
 */
export function onPages(sources: Sources, holders: ts.SourceFile[]): (file: ts.SourceFile) => boolean {
  const own = new Set(holders);
  const files = [...sources.scanned].filter((file) => own.has(file) || !/\.[jt]sx$/.test(file.fileName));
  if (files.length === sources.scanned.size) return () => false;
  const importers = new Map(files.map((file) => [file, [] as ts.SourceFile[]]));
  const importsOf = (file: ts.SourceFile): ts.SourceFile[] =>
    sources
      .runBy(file)
      .flatMap((specifier) => sources.imported(specifier, file) ?? [])
      .filter((imported) => importers.has(imported));
  for (const file of files) for (const imported of importsOf(file)) importers.get(imported)!.push(file);
  for (const file of own) for (const importer of importers.get(file) ?? []) own.add(importer);
  for (const file of own) for (const imported of importsOf(file)) own.add(imported);
  return (file) => !own.has(file);
}

/** The exports of the scanned files that hold tools, or that build some when called. */
export function exportsWithTools(machine: Machine, tools: Tool[], placeOf: (node: ts.Node) => Place): ScannedExport[] {
  const names = new Map(tools.flatMap(({ definitions, name }) => definitions.map((each) => [each, name] as const)));
  const builders = new Map<ts.Node, Definition[]>();
  for (const definition of names.keys()) {
    for (const node of definition.builders) (builders.get(node) ?? builders.set(node, []).get(node)!).push(definition);
  }
  const inside = (value: Value, seen: Set<Value>, depth: number): Definition[] =>
    optionsOf(value).flatMap((option) => {
      if (seen.has(option) || depth > 6) return [];
      seen.add(option);
      const definition = machine.definitionOf.get(option);
      return definition ? [definition] : partsOf(machine, option).flatMap((part) => inside(part, seen, depth + 1));
    });

  return [...machine.sources.scanned].flatMap((file) =>
    exportedBy(machine, file).flatMap(([name, value]): ScannedExport[] => {
      const isCode = value.kind === 'function' || value.kind === 'class';
      const held = isCode ? (builders.get(value.node) ?? []) : inside(value, new Set(), 0);
      const found = unique(held.flatMap((definition) => names.get(definition) ?? []));
      const kind = isCode ? value.kind : machine.definitionOf.has(value) ? 'tool' : 'value';
      const signature = kind === 'value' && found.length > 1 ? signatureOf(held) : undefined;
      return found.length > 0
        ? [{ file: placeOf(file).file, name, kind, tools: found, ...(signature && { signature }) }]
        : [];
    }),
  );
}

function exportedBy(machine: Machine, file: ts.SourceFile): [string, Value][] {
  const module = importModule(machine, file.fileName, file);
  if (module.kind === 'module') return exportsOf(machine, module.module);
  if (module.kind !== 'object' || machine.definitionOf.has(module)) return [['default', module]];
  return [...module.properties].map(([name, { value }]) => [name, value]);
}

function partsOf(machine: Machine, value: Value): Value[] {
  if (value.kind === 'list') return value.items;
  if (value.kind === 'object') return [...value.properties.values()].map((property) => property.value);
  if (value.kind === 'module') return exportsOf(machine, value.module).map(([, exported]) => exported);
  return value.kind === 'external' ? (value.madeFrom ?? []) : [];
}
