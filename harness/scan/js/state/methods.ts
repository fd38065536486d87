import { ts } from '#ts-morph';
import { isServiceKey, isServiceName, isSessionId, isStateName } from '../../../guess/variables.js';
import type { Call } from '../interpret/calls.js';
import { callValue } from '../interpret/calls.js';
import { classOf, methodOf } from '../interpret/classes.js';
import { callListMethod } from '../interpret/lists.js';
import { member } from '../interpret/members.js';
import { callUnread } from '../interpret/unread.js';
import type { Machine } from '../machine.js';
import { createList } from '../machine.js';
import { lastName } from '../source/syntax.js';
import type { Closure, State, Value } from '../values.js';
import { functionsOf, keysOf, optionsOf, UNDEFINED, union, UNKNOWN } from '../values.js';
import { descend, isRoot, read, record } from './record.js';
import { rootState } from './roots.js';
import { readWhole } from './whole.js';
import { patch, write } from './writes.js';

export type Operation = 'get' | 'set' | 'delete';

const NOUN = '(Raw|Item|Value|Var|Variable|Key|Field|Slot|Fact|State|Context|Session|Data|Memory|All)?';
const OPERATIONS: [Operation, RegExp][] = [
  ['get', new RegExp(`^(get|has|read|load|recall|require)${NOUN}$`)],
  ['set', new RegExp(`^(set|put|write|save|store|remember|patch|update|merge|assign)${NOUN}$`)],
  ['delete', new RegExp(`^(delete|del|remove|unset|forget)${NOUN}$`)],
];

const MUTATORS = new Set('push unshift pop shift splice fill add set delete clear'.split(' '));

const BUILT_INS = [Array, String, Number, Date, Map, Set];

export function operationOf(method: string): Operation | undefined {
  return OPERATIONS.find(([, pattern]) => pattern.test(method))?.[0];
}

/** Carries out a call of a method of the session, or of something in it. */
export function callStateMethod(machine: Machine, state: State, name: string, call: Call): Value {
  const own = state.known ? member(machine, state.known, { name }) : UNKNOWN;
  const operation = isRoot(state) && isAccessor(state, name, call) ? operationOf(name) : undefined;
  const declared = functionsOf(own).filter(() => own.kind !== 'external');
  // A general accessor means the same however its class keeps the data. One such as `setState(name)` does not.
  if (
    operation &&
    takesKey(operation, name, declared[0], call) &&
    (!state.root.guess || declared.length === 0 || isInstance(state))
  ) {
    return callStore(machine, state, operation, call);
  }

  const isService = state.path.some(state.root.guess ? isServiceName : isServiceKey);
  const methods = declared.length > 0 ? declared : isService ? [] : findMethod(machine, state, name);
  if (methods.length > 0) {
    const onState = !isService && (!state.root.guess || isInstance(state));
    const self = isService ? (state.known ?? UNKNOWN) : state;
    return union(
      methods.map((method) =>
        callValue(machine, { ...method, self }, { ...call, onState: onState && !isAgent(state) }),
      ),
    );
  }
  if (own.kind === 'external' && own.framework) return callValue(machine, own, call);
  if (state.known?.kind === 'list' && !MUTATORS.has(name)) {
    read(machine, state, call.node);
    return callListMethod(machine, state.known, name, call) ?? UNKNOWN;
  }
  if (!isService && isSetter(name, call))
    record(machine, 'unfollowed', descend(rootState(), { name: null }), call.node);
  return isRoot(state) ? callOnRoot(machine, state, name, call) : callOnValue(machine, state, name, call, isService);
}

/**
 * A database repository also has `save(record)` and `update(record)`. So the less certain it is that this is the
 * session, the fewer method names count as writes.
 */
function isAccessor({ root }: State, name: string, { args }: Call): boolean {
  if (/(State|Context|Session|Memory)$/.test(name)) return true;
  if (args[0]?.kind === 'object' && !/^(set|patch|update|merge|assign)/.test(name)) return false;
  if (!root.guess || root.isContext || root.guess.some(isStateName)) return true;
  return /^(get|has|set|delete)$/.test(name) && args[0]?.kind !== 'object';
}

/** Whether a method whose source was not found is named and called as a setter is. */
function isSetter(name: string, call: Call): boolean {
  const verb = /^[a-z]+(?=[A-Z])/.exec(name)?.[0] ?? '';
  return operationOf(verb) === 'set' && ts.isExpressionStatement(call.node.parent) && !isDataMethod(name, call);
}

function isInstance({ known }: State): boolean {
  return known?.kind === 'object' && known.class !== undefined;
}

function isAgent({ known }: State): boolean {
  return known?.kind === 'object' && known.class?.parent !== undefined;
}

function takesKey(operation: Operation, name: string, method: Closure | undefined, { args }: Call): boolean {
  if (!method) return true;
  const parameters = method.node.parameters.map((parameter) => lastName(parameter.name));
  if (parameters.some((parameter) => /^(k|key|field|slot|prop|path)(Name)?$/.test(parameter))) return true;
  if (operation === 'get') return parameters.length === 0 || (parameters.length === 1 && isSessionId(parameters[0]!));
  return (
    operation === 'set' &&
    /^(patch|update|merge|assign|set[A-Z])/.test(name) &&
    args.some((arg) => arg.kind === 'object')
  );
}

/** Carries out a read, write or removal by key. A leading session id, as in `set(callId, key, value)`, is skipped. */
export function callStore(machine: Machine, store: State, operation: Operation, call: Call): Value {
  const first = ts.isCallExpression(call.node) ? call.node.arguments[0] : undefined;
  const hasId =
    call.args[0]?.kind !== 'literal' && (isSessionId(lastName(first)) || (operation === 'set' && call.args.length > 2));
  const [key, value] = hasId && call.args[0]?.kind !== 'text' ? call.args.slice(1) : call.args;
  if (!key) return operation === 'get' ? { ...store, known: undefined } : UNKNOWN;

  if (operation === 'set' && (!value || key.kind === 'object')) {
    const update = key.kind === 'function' ? callValue(machine, key, { node: call.node, args: [store] }) : key;
    patch(machine, store, update, call.node, 'update');
    return UNKNOWN;
  }
  const targets = keysOf(key).map((each) => descend(store, each));
  if (operation === 'get') return read(machine, union(targets), call.node);
  for (const target of targets) write(machine, target, operation === 'set' ? value! : UNDEFINED, call.node, 'update');
  return UNKNOWN;
}

/** With no type checker, a method is found through the classes that properties of that name are declared with. */
function findMethod(machine: Machine, state: State, name: string): Closure[] {
  const { classesByMethod, propertyTypes, stateTypes } = machine.sources.survey;
  if (state.open) return [];
  const property = state.path.at(-1);
  const classes = (classesByMethod.get(name) ?? []).filter((node) => !isServiceName(lastName(node.name)));
  const types = property === undefined ? stateTypes : propertyTypes.get(property);
  const matching = classes.filter((node) => {
    const className = lastName(node.name);
    return types?.has(className) || className.toLowerCase() === property?.toLowerCase();
  });
  const { guess, isContext } = state.root;
  const isLikely = !guess || isContext || guess.some(isStateName);
  const only = property === undefined && isLikely && classes.length === 1 ? classes : [];
  return (matching.length > 0 ? matching : only).flatMap((node) => {
    const type = classOf(machine, node);
    return (type && methodOf(type, name, state)) ?? [];
  });
}

function callOnRoot(machine: Machine, state: State, name: string, call: Call): Value {
  if (/^(toRecord|toJSON|toObject|snapshot|all)$/.test(name)) {
    return { ...state, root: { ...state.root, access: 'snapshot' } };
  }
  if (/^(entries|values|forEach)$/.test(name)) readWhole(machine, state, call.node);
  if (name === 'hasOwnProperty') return callStore(machine, state, 'get', call);
  return callUnread(machine, name, call);
}

function callOnValue(machine: Machine, state: State, name: string, call: Call, isService: boolean): Value {
  if (MUTATORS.has(name) && !isService && isCollectionCall(machine, state, name, call)) {
    // A snapshot is a shallow copy. Changing a collection in place reaches the real session, and replacing it does not.
    write(machine, { ...state, open: true }, UNKNOWN, call.node, 'in place');
    return descend(state, { name: null });
  }
  if (optionsOf(read(machine, state, call.node)).includes(UNDEFINED)) return UNDEFINED;
  if (!state.open && !isDataMethod(name, call)) machine.services.add(state.path.join('.'));
  if (isService) return callUnread(machine, name, call);
  const element = descend(state, { name: null });
  if (name === 'get') return element;
  return callListMethod(machine, createList(machine, [element], false), name, call) ?? callUnread(machine, name, call);
}

/** Plain data has only the built-in methods, and none of them is awaited. */
function isDataMethod(name: string, { node }: Call): boolean {
  return BUILT_INS.some((type) => name in type.prototype) && !ts.isAwaitExpression(node.parent);
}

/** `add`, `set` and `delete` are also what a service's methods are called, but those are awaited or typed otherwise. */
function isCollectionCall(machine: Machine, state: State, name: string, call: Call): boolean {
  if (!['add', 'set', 'delete', 'clear'].includes(name)) return true;
  if (state.known?.kind === 'list' || (state.known?.kind === 'object' && state.known.isMap)) return true;
  const types = machine.sources.survey.propertyTypes.get(state.path.at(-1) ?? '');
  return types
    ? ['Map', 'Set'].some((type) => types.has(type))
    : !state.root.guess && !ts.isAwaitExpression(call.node.parent);
}
