import { parse } from 'node:path';
import { exportsOf, importModule } from '../interpret/modules.js';
import type { Machine } from '../machine.js';
import type { Closure } from '../values.js';
import { functionsOf } from '../values.js';
import { addDefinition, homeMade, normalise } from './definitions.js';

/**
 * Makes a tool of each function that is named after an entry in a manifest of tool schemas. Until `isLast`, a dispatcher
 * may still turn up and claim a name, so only functions kept in a registry are taken.
 */
export function matchManifest(machine: Machine, isLast: boolean): void {
  const defined = new Set(machine.definitions.map(({ name }) => normalise(name ?? '')));
  const listed = new Map([...machine.manifest.keys()].map((name) => [normalise(name), name]));
  const parameters = homeMade(machine)?.toolParameters ?? [];
  const add = (name: string, closure: Closure): void => {
    addDefinition(machine, { role: 'tool', node: closure.node, name, body: [closure], parameters });
  };

  // A registry is mostly listed names. Its other functions are tools too, perhaps registered under the wrong name.
  for (const registry of machine.registries.splice(0)) {
    const entries = [...registry.properties];
    if (entries.filter(([name]) => listed.has(normalise(name))).length * 2 <= entries.length) continue;
    for (const [name, { value }] of entries) {
      if (defined.has(normalise(name))) continue;
      defined.add(normalise(name));
      for (const closure of functionsOf(value)) add(listed.get(normalise(name)) ?? name, closure);
    }
  }

  for (const [key, name] of isLast ? listed : []) {
    if (defined.has(key)) continue;
    const spellings = [key, `handle${key}`, `execute${key}`, `${key}handler`, `${key}tool`];
    const functions = spellings.map((spelling) => machine.functionsByName.get(spelling)).find(Boolean);
    for (const closure of functions?.values() ?? inFileNamed(machine, key)) add(name, closure);
  }
}

/** The default export of a file that has the tool's name, which is how tools are loaded by a computed path. */
function inFileNamed(machine: Machine, key: string): Closure[] {
  const files = [...machine.sources.scanned].filter(({ fileName }) => normalise(parse(fileName).name) === key);
  return files.flatMap((file) => {
    const whole = importModule(machine, file.fileName, file);
    return functionsOf(whole.kind === 'module' ? new Map(exportsOf(machine, whole.module)).get('default') : whole);
  });
}
