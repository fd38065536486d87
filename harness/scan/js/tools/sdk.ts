import { ts } from '#ts-morph';
import type { Callback, FrameworkScan, SdkCall } from '../framework.js';
import type { Call } from '../interpret/calls.js';
import { walkCallbacks } from '../interpret/unread.js';
import type { Machine } from '../machine.js';
import { encloses, functionName, lastName } from '../source/syntax.js';
import { descend, read } from '../state/record.js';
import { fromShape, rootState } from '../state/roots.js';
import { seed, seedKey } from '../state/seeds.js';
import { patch } from '../state/writes.js';
import type { Closure, ObjectValue, Value } from '../values.js';
import { entryOf, functionsOf, optionsOf, stringOf, unguessed, UNKNOWN } from '../values.js';
import { addDefinition, homeMade, option, toolBody, toolName } from './definitions.js';

/** Carries out a call into an SDK. Returns its result, if the SDK's description says what that is. */
export function callSdk(machine: Machine, framework: FrameworkScan, path: string[], call: Call): Value | undefined {
  const meaning = entryOf(framework.calls, path.at(-1) ?? '') ?? {};
  const objects = call.args.map(unguessed).filter((arg) => arg.kind === 'object');
  for (const object of objects) noteOptions(machine, framework, object, call);
  if (meaning.definesTool) return defineTool(machine, framework, objects, call);
  if (meaning.callback) defineCallbacks(machine, { ...meaning.callback, framework: framework.name }, call);
  else walkCallbacks(machine, call);
  noteState(machine, meaning, objects, call);
  const result = meaning.returns && fromShape(meaning.returns);
  return result?.kind === 'state' && meaning.seed !== undefined ? rootState({ ...result.root, isNew: true }) : result;
}

/** The same for a method of an object that could not be traced, such as a graph or a server passed as a parameter. */
export function callUnresolvedSdk(machine: Machine, name: string, call: Call): Value | undefined {
  if (!call.args.some((arg) => functionsOf(arg).length > 0)) return undefined;
  const plain = homeMade(machine);
  if (plain && entryOf(plain.calls, name)) return callSdk(machine, plain, [name], call);
  const framework = machine.sources
    .frameworksIn(call.node.getSourceFile())
    .find(({ calls }) => entryOf(calls, name)?.isDistinctive);
  return framework && (callSdk(machine, framework, [name], call) ?? UNKNOWN);
}

function defineTool(machine: Machine, framework: FrameworkScan, objects: ObjectValue[], call: Call): Value {
  const [object] = objects;
  const given = call.args.flatMap((arg) => (arg.kind === 'external' && arg.framework ? [] : functionsOf(arg)));
  const body = toolBody(object).length > 0 ? toolBody(object) : given.slice(-1);
  const name = stringOf(call.args[0]) ?? toolName(object);
  const options = object && { object, framework };
  const sdk = framework.packages.length > 0 ? framework.name : undefined;
  const known = object && machine.definitionOf.get(object);
  if (known) {
    Object.assign(known, { parameters: framework.toolParameters, options, framework: sdk ?? known.framework });
    return object;
  }
  const definition = addDefinition(machine, {
    role: 'tool',
    node: call.node,
    name,
    body,
    parameters: framework.toolParameters,
    options,
    framework: sdk,
  });
  const result: Value = object ?? { kind: 'external', from: framework.name, path: [], madeFrom: [] };
  machine.definitionOf.set(result, definition);
  return result;
}

/** Handles `addNode('price', price)`, and the same with a map or a list of such pairs. */
function defineCallbacks(machine: Machine, callback: Callback & { framework: string }, { node, args }: Call): void {
  const add = (name: string | undefined, value: Value | undefined, place: ts.Node): void => {
    const body = callbacksIn(value);
    if (body[0]) addDefinition(machine, { ...callback, node: place, name: name ?? functionName(body[0].node), body });
  };
  const [first] = args;
  if (first?.kind === 'object') {
    for (const [name, property] of first.properties) add(name, property.value, property.node);
  } else if (first?.kind === 'list') {
    for (const pair of first.items) if (pair.kind === 'list') add(stringOf(pair.items[0]), pair.items[1], node);
  } else {
    const given = args.find((arg) => callbacksIn(arg).length > 0);
    const [closure] = callbacksIn(given);
    // A function that a factory or a wrapper made may be shared by every node, so the node's name is the better place.
    const isMade = closure?.scope.owner && !encloses(closure.scope.owner, node);
    const name = ts.isCallExpression(node) ? node.arguments[0] : undefined;
    // A constant from a package that is not installed still spells its value, as a rule.
    const spelt = /^[A-Z][A-Z_]+$/.test(lastName(name)) ? lastName(name).toLowerCase() : undefined;
    add(stringOf(first) ?? spelt, given, (isMade ? name : closure?.node) ?? node);
  }
}

/** A compiled graph was made from functions too, but is not a wrapper round them. */
function callbacksIn(value: Value | undefined): Closure[] {
  const values = value?.kind === 'list' ? value.items : optionsOf(value ?? UNKNOWN);
  return values.flatMap((each) => (each.kind === 'external' && each.framework ? [] : functionsOf(each)));
}

function noteOptions(machine: Machine, framework: FrameworkScan, object: ObjectValue, call: Call): void {
  for (const [name, { value, node }] of object.properties) {
    const callback = entryOf(framework.callbacks, name);
    const body = callback ? callbacksIn(value) : [];
    if (callback && body[0]) {
      const isHandoff = callback.role === 'handoff';
      const transfer = isHandoff ? transferName(framework, object, call) : undefined;
      const own = functionName(body[0].node);
      const title = isHandoff ? (own === name ? '' : own) || transfer || name : name;
      const definition = addDefinition(machine, {
        ...callback,
        node: body[0].node,
        name: title,
        body,
        framework: framework.name,
      });
      if (transfer) definition.aliases.add(transfer);
    }
    const text = stringOf(value) ?? (value.kind === 'text' ? value.prefix : '');
    const placeholder = entryOf(framework.templates, name);
    for (const [, key] of placeholder ? text.matchAll(placeholder) : []) {
      read(machine, descend(rootState(), { name: key! }), node);
    }
    if (text && framework.outputKeys?.includes(name)) seedKey(machine, descend(rootState(), { name: text }), node);
  }
}

function transferName(framework: FrameworkScan, options: ObjectValue, { args: [agent] }: Call): string | undefined {
  const settings = agent?.kind === 'external' ? agent.madeFrom?.[0] : undefined;
  const name = settings?.kind === 'object' ? stringOf(option(settings, 'name')) : undefined;
  return stringOf(option(options, 'toolNameOverride')) ?? (name && framework.transferName?.(name));
}

function noteState(machine: Machine, meaning: SdkCall, objects: ObjectValue[], { node, args }: Call): void {
  for (const name of meaning.provides ?? []) seedKey(machine, descend(rootState(), { name }), node);
  if (typeof meaning.seed === 'number') seed(machine, rootState(), args[meaning.seed] ?? UNKNOWN, node);
  for (const object of objects) {
    const start = typeof meaning.seed === 'string' && option(object, meaning.seed);
    if (start) seed(machine, rootState(), start, node);
    const update = meaning.update && option(object, meaning.update);
    if (update) patch(machine, rootState(), update, node, 'update');
    for (const [name, property] of meaning.declaresKeys ? object.properties : []) {
      const settings = property.value.kind === 'external' ? property.value.madeFrom?.[0] : undefined;
      if (settings?.kind === 'object' && option(settings, 'default')) {
        seedKey(machine, descend(rootState(), { name }), property.node);
      }
    }
  }
}
