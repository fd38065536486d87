import { TOOL_METHODS } from '../../guess/variables.js';
import { findExported } from '../shared/exports.js';
import { declarationOf, parametersOf, type Handler, type Listed } from './home-made.js';

export interface Handled extends Listed {
  handler: Handler;
}

/** The tool objects in a module's exports. Two of one name are each named `export.tool`. */
export function toolObjects(exported: unknown, isHomeMade: boolean): Handled[] {
  // Other methods count only where the contract says that the tools are home-made, since any client may have a `run`.
  const methodOf = (value: object): string | undefined =>
    TOOL_METHODS.slice(0, isHomeMade ? undefined : 1).find(
      (method) => typeof Reflect.get(value, method) === 'function',
    );
  const isTool = (value: object): boolean => methodOf(value) !== undefined;
  const found = findExported<Listed & Record<string, Handler>>(exported, isTool).map(([key, tool]) => ({
    tool,
    name: tool.name ?? declarationOf(tool).name ?? key,
    method: tool[methodOf(tool)!]!,
  }));
  const exportOf = (tool: object): string | undefined =>
    Object.entries(Object(exported)).find(
      ([, value]) => findExported(value, (inner) => inner === tool).length > 0,
    )?.[0];
  return found.map(({ tool, name, method }) => ({
    name: found.some((other) => other.name === name && other.method !== method) ? `${exportOf(tool)}.${name}` : name,
    parameters: isHomeMade
      ? (parametersOf(tool) ?? parametersOf(declarationOf(tool)))
      : (tool.parameters ?? declarationOf(tool).parameters),
    requires: tool.requires,
    handler: method.bind(tool),
  }));
}

/** The functions in a module's exports, and in the maps among them, each under its key. */
export function toolFunctions(exported: unknown): Handled[] {
  const functionsOf = (owner: object): Handled[] =>
    (owner instanceof Map ? [...owner] : Object.entries(owner)).flatMap(([name, value]) =>
      typeof value === 'function' ? [{ name: String(name), handler: value.bind(owner) }] : [],
    );
  const root = Object(exported) as object;
  const isMap = (value: unknown): value is object =>
    value instanceof Map || (Object(value) === value && [Object, undefined].includes(value!.constructor as never));
  const all = [root, ...Object.values(root).filter(isMap)].flatMap(functionsOf);
  return all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
}

/** The handlers in a map from each tool's name to its function, its tool object or its module. */
export function mappedHandlers(map: object): Handled[] {
  return (map instanceof Map ? [...map] : Object.entries(map)).flatMap(([key, entry]): Handled[] => {
    const name = String(key);
    if (typeof entry === 'function') return [{ name, handler: entry.bind(map) }];
    const method = [...TOOL_METHODS, name, 'default'].find((member) => typeof Object(entry)[member] === 'function');
    return method ? [{ name, parameters: parametersOf(entry), handler: entry[method].bind(entry) }] : [];
  });
}
