import { resolve } from 'node:path';
import type { ts } from 'ts-morph';
import type { Call } from '../interpret/calls.js';
import { callValue } from '../interpret/calls.js';
import { exportOf, loadModule } from '../interpret/modules.js';
import type { Machine } from '../machine.js';
import { idOf } from '../machine.js';
import { functionName, lastName } from '../source/syntax.js';
import type { Closure, External, Value } from '../values.js';
import { UNKNOWN } from '../values.js';
import { callStore, operationOf } from './methods.js';
import { guessed, rootState } from './roots.js';
import { seed } from './seeds.js';

/** A home-made store that the user pointed at: a variable, a class or an accessor function. */
export interface NamedStore {
  name: string;
  /** The absolute path in `module#export`. */
  module?: string;
  /** As the user wrote it. */
  text: string;
  isMet?: boolean;
}

export function parseStore(cwd: string, text: string): NamedStore {
  const at = text.lastIndexOf('#');
  return at < 0 ? { text, name: text } : { text, module: resolve(cwd, text.slice(0, at)), name: text.slice(at + 1) };
}

function isNamed(machine: Machine, name: string, value: Value, place: ts.Node): boolean {
  const met = machine.stores.filter((store) => {
    if (!store.module) return store.name === name;
    const file = machine.sources.imported(store.module, place.getSourceFile());
    const exported = file && exportOf(machine, loadModule(machine, file), store.name);
    if (exported?.kind === 'function') return value.kind === 'function' && value.node === exported.node;
    return exported === value && value.kind !== 'unknown' && value.kind !== 'literal';
  });
  for (const store of met) store.isMet = true;
  return met.length > 0;
}

/** The session, if the value that `node` gave is a named store or an instance of one. */
export function asNamedStore(machine: Machine, value: Value, node: ts.Node): Value | undefined {
  if (machine.stores.length === 0 || machine.run.kind === 'module') return undefined;
  if (value.kind === 'function' || value.kind === 'class' || (value.kind === 'state' && !value.root.guess))
    return undefined;
  const object = value.kind === 'state' ? (value.known ?? value) : value;
  const type = object.kind === 'object' ? object.class : undefined;
  const named =
    isNamed(machine, lastName(node), object, node) || (type && isNamed(machine, lastName(type.node.name), type, node));
  return named ? rootState({ access: 'state', wraps: true }, object.kind === 'object' ? object : undefined) : undefined;
}

/** Carries out a call of a named accessor, such as `remember(callId, 'port', port)`, whatever its body does. */
export function callNamedStore(machine: Machine, callee: Closure, call: Call): Value | undefined {
  const name = functionName(callee.node);
  if (machine.stores.length === 0 || !isNamed(machine, name, callee, call.node)) return undefined;
  const verb = /^[a-z]+/.exec(name)?.[0] ?? '';
  return callStore(machine, rootState(), operationOf(verb) ?? (call.args.length > 2 ? 'set' : 'get'), call);
}

/** What an `AsyncLocalStorage` holds may be the session. */
export function callAsyncStorage(machine: Machine, { path, receiver }: External, call: Call): Value | undefined {
  if (receiver?.madeBy?.path.at(-1) !== 'AsyncLocalStorage') return undefined;
  const session = guessed([`storage ${idOf(machine, receiver)}`]);
  if (path[0] === 'getStore') return session;
  if (path[0] !== 'run' && path[0] !== 'enterWith') return undefined;
  const [start = UNKNOWN, work] = call.args;
  seed(machine, session, start, call.node);
  return work ? callValue(machine, work, { node: call.node, args: call.args.slice(2) }) : UNKNOWN;
}
