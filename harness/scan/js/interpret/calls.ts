import { ts } from '#ts-morph';
import { noteQuery } from '../database/clients.js';
import { noteExportedCall } from '../describe/exits.js';
import { noteUnreadCallee } from '../flow/callees.js';
import type { Machine } from '../machine.js';
import { createList } from '../machine.js';
import { noteMade, noteMember } from '../routes/notes.js';
import type { Scope } from '../scope.js';
import { importedBy } from '../source/survey.js';
import { isAccess, lastName, unwrap } from '../source/syntax.js';
import { callStateMethod } from '../state/methods.js';
import { callAsyncStorage, callNamedStore } from '../state/stores.js';
import { asNewState } from '../state/types.js';
import { noteEndpoint } from '../tools/endpoints.js';
import { callSdk } from '../tools/sdk.js';
import type { Closure, External, Value } from '../values.js';
import { functionsOf, isNothing, mapOptions, NOW, queryIn, UNDEFINED, union, UNKNOWN } from '../values.js';
import { callGlobal, callMapMethod, callStringMethod } from './builtins.js';
import { methodOf } from './classes.js';
import { construct, initialise } from './construct.js';
import { evaluate, evaluateQuietly } from './expressions.js';
import { invoke } from './invoke.js';
import { callListMethod, evaluateArray, itemsOf } from './lists.js';
import { accessKeys, member } from './members.js';
import { importModule } from './modules.js';
import { callUnread, walkCallbacks } from './unread.js';

export interface Call {
  node: ts.Node;
  args: Value[];
  /** The arguments that `node` spells. They are `args` itself, unless the call is passed on with others. */
  written?: Value[];
  /** More arguments may be passed than are listed. */
  inexact?: boolean;
  /** The callee is the callback of a method such as `map`, so it is no setter that a key is passed to. */
  inline?: boolean;
  /** The callee is a method of an object in the session. */
  onState?: boolean;
  /** For `super(...)`, the instance being built. */
  instance?: Value;
}

export function createClosure(machine: Machine, node: ts.FunctionLikeDeclaration, scope: Scope, self?: Value): Closure {
  const closure: Closure = { kind: 'function', id: ++machine.lastId, node, scope, self };
  if (!machine.called.has(node)) machine.pending.push(closure);
  return closure;
}

export function evaluateCall(machine: Machine, node: ts.CallExpression | ts.NewExpression, scope: Scope): Value {
  const specifier = importedBy(node);
  if (specifier !== undefined) return importModule(machine, specifier, node.getSourceFile());
  const callee = unwrap(node.expression);
  const evaluateArguments = (): Call => {
    const { items, exact } = evaluateArray(machine, node.arguments ?? [], scope);
    return { node, args: items, written: items, inexact: !exact };
  };

  if (callee.kind === ts.SyntaxKind.SuperKeyword) {
    initialise(machine, scope.home?.parent, scope.self ?? UNKNOWN, evaluateArguments());
    return UNKNOWN;
  }
  if (!isAccess(callee) || ts.isNewExpression(node)) {
    const [called, call] = [evaluate(machine, callee, scope), evaluateArguments()];
    return noteQuery(machine, called, callee, call, callValue(machine, called, call));
  }
  if (callee.expression.kind === ts.SyntaxKind.SuperKeyword) {
    const parent = scope.home?.parent;
    const method = parent?.kind === 'class' ? methodOf(parent, lastName(callee), scope.self ?? UNKNOWN) : undefined;
    const call = evaluateArguments();
    return method ? invoke(machine, method, call) : UNKNOWN;
  }
  const owner = evaluateQuietly(machine, callee.expression, scope);
  const keys = accessKeys(machine, callee, scope);
  const call = evaluateArguments();
  noteMember(machine, owner, lastName(callee), call.args, node);
  noteEndpoint(machine, owner, lastName(callee), call);
  const result = union(
    keys.map((key) =>
      key.name === null
        ? callValue(machine, member(machine, owner, key), call)
        : mapOptions(owner, (option) =>
            option !== owner && isNothing(option) ? option : callMethod(machine, option, key.name!, call),
          ),
    ),
  );
  return noteQuery(machine, owner, callee, call, result);
}

function callMethod(machine: Machine, owner: Value, name: string, call: Call): Value {
  if (isNothing(owner)) return owner.kind === 'literal' && owner.loose ? callUnread(machine, name, call) : UNDEFINED;
  // A promise is treated as its value.
  if (name === 'then' && call.args[0])
    return callValue(machine, call.args[0], { ...call, args: [owner], inline: true });
  if (name === 'catch' || name === 'finally') {
    walkCallbacks(machine, call);
    return union([owner, UNKNOWN]);
  }
  if (owner === NOW) return NOW;
  // A callback is handed each row of a result.
  const ofRows =
    queryIn(owner)?.others &&
    call.args[0]?.kind === 'function' &&
    callListMethod(machine, createList(machine, [owner], false), name, call);
  if (ofRows) return ofRows;
  switch (owner.kind) {
    case 'state':
      return callStateMethod(machine, owner, name, call);
    case 'list':
      return callListMethod(machine, owner, name, call) ?? UNKNOWN;
    case 'literal':
      return callStringMethod(owner, name, call) ?? UNKNOWN;
    case 'function': {
      const [self, ...rest] = call.args;
      if (name === 'bind') return { ...owner, id: ++machine.lastId, self, bound: [...(owner.bound ?? []), ...rest] };
      if (name === 'call') return invoke(machine, { ...owner, self }, { ...call, args: rest });
      if (name !== 'apply') return UNKNOWN;
      return invoke(machine, { ...owner, self }, { ...call, args: itemsOf(machine, rest[0] ?? UNDEFINED, call.node) });
    }
    case 'object':
      if (owner.isMap) return callMapMethod(machine, owner, name, call);
  }
  const methods = member(machine, owner, { name });
  return mapOptions(methods, (method) => {
    if (method !== methods && isNothing(method)) return method;
    if (method.kind === 'unknown' || method.kind === 'literal') return callUnread(machine, name, call);
    const takesSelf = method.kind === 'function' && !method.self && owner.kind === 'object';
    return callValue(machine, takesSelf ? { ...method, self: owner } : method, call);
  });
}

export function callValue(machine: Machine, callee: Value, call: Call): Value {
  return mapOptions(callee, (option) => {
    if (option.kind === 'function') {
      noteExportedCall(machine, option, call);
      return callNamedStore(machine, option, call) ?? invoke(machine, option, call);
    }
    if (option.kind === 'class') return asNewState(machine, construct(machine, option, call), call);
    if (option.kind === 'external') return callExternal(machine, option, call);
    return option.kind === 'literal' && (!option.loose || callee !== option)
      ? UNDEFINED
      : callUnread(machine, '', call);
  });
}

function callExternal(machine: Machine, callee: External, call: Call): Value {
  if (functionsOf(callee).length === 0) noteUnreadCallee(machine, call, callee);
  if (callee.from === '') return callGlobal(machine, callee.path.join('.'), call);
  const ambient = callAsyncStorage(machine, callee, call);
  if (ambient) return ambient;
  const wrapped = functionsOf(callee);
  if (wrapped.length > 0) return union(wrapped.map((closure) => invoke(machine, closure, call)));
  const result = callee.framework
    ? callSdk(machine, callee.framework, callee.path, call)
    : callUnread(machine, callee.path.at(-1) ?? '', call);
  if (result && result.kind !== 'unknown') return result;
  const made: External = { ...callee, path: [], madeFrom: call.args, madeBy: callee };
  noteMade(machine, callee, call, made);
  return made;
}
