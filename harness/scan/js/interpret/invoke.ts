import { ts } from '#ts-morph';
import { isLogging } from '../describe/exits.js';
import { noteCallee } from '../flow/callees.js';
import type { Frame, Machine, Run } from '../machine.js';
import { createList, idOf } from '../machine.js';
import { childScope } from '../scope.js';
import { lastName } from '../source/syntax.js';
import { annotated } from '../state/types.js';
import { escape } from '../state/whole.js';
import type { Closure, Value } from '../values.js';
import { mapOptions, UNDEFINED, union, UNKNOWN } from '../values.js';
import { bindPattern, withDefault } from './bindings.js';
import { charge, isUnproductive, isSpent } from './budget.js';
import type { Call } from './calls.js';
import { evaluate } from './expressions.js';
import { executeAll } from './statements.js';

/** Walks a function's body with the given arguments, and returns what it may return. */
export function invoke(machine: Machine, callee: Closure, call: Call): Value {
  const { run } = machine;
  noteCallee(machine, callee, call);
  const args = [...(callee.bound ?? []), ...call.args].map((arg) => (call.inline ? arg : passed(arg, call.node)));

  let key = `${run.kind}|${callee.id}|${idOf(machine, callee.node)}|${signature(machine, callee.self ?? UNKNOWN)}`;
  for (const arg of args) key += `|${signature(machine, arg)}`;
  const isPlain = run.unset === undefined && args.every((arg) => arg.kind === 'unknown' || arg.kind === 'literal');
  const remembered = isPlain && machine.results.get(key);
  if (remembered) return remembered;
  // Where an access is reported depends on the call that chose the key or entered the method.
  const anchor = run.stack.find((frame) => frame.onState)?.call ?? (call.onState ? call.node : undefined);
  let keyInRun = `${key}|${idOf(machine, anchor)}`;
  for (const arg of args) keyInRun += `,${idOf(machine, 'passedAt' in arg ? arg.passedAt : undefined)}`;
  const repeated = run.results.get(keyInRun);
  if (repeated) {
    machine.effects++;
    return repeated;
  }

  const spent = isSpent(run);
  if (spent && run.kind === 'tool') for (const arg of args) escape(machine, arg, call.node);
  if (
    spent ||
    isRecursion(run, callee, args) ||
    (!call.inline && isUnproductive(machine, callee.node, [callee.self ?? UNKNOWN, ...args]))
  ) {
    machine.effects++;
    return UNKNOWN;
  }

  if (run.start !== callee.node) machine.called.add(callee.node);
  const { effects, lastId } = machine;
  const result = charge(machine, callee.node, () => walk(machine, callee, { ...call, args }));
  if (isShareable(result, lastId)) {
    run.results.set(keyInRun, result);
    if (isPlain && machine.effects === effects && run.kind !== 'module') machine.results.set(key, result);
  }
  return result;
}

/** A wrapper may enclose itself, and a second pass with the session may find more keys. */
function isRecursion({ stack }: Run, callee: Closure, args: Value[]): boolean {
  const active = stack.filter((frame) => frame.function === callee.node);
  const again = active.filter((frame) => frame.closure === callee.id).length;
  return active.length >= 4 || again >= (args.some((arg) => arg.kind === 'state') ? 2 : 1);
}

function walk(machine: Machine, { id, node, scope: outer, self }: Closure, call: Call): Value {
  const { run } = machine;
  const scope = childScope(outer, run);
  scope.owner = node;
  if (self && (!ts.isArrowFunction(node) || outer.self?.kind === 'class')) scope.self = self;
  const frame: Frame = { function: node, closure: id, call: call.node, onState: call.onState ?? false, returns: [] };
  run.stack.push(frame);
  if (run.kind !== 'tool' || !isLogging(machine)) run.entered.add(node);

  const parameters = node.parameters.filter((parameter) => lastName(parameter.name) !== 'this');
  for (const [index, { name, type, initializer, dotDotDotToken }] of parameters.entries()) {
    const given = dotDotDotToken
      ? createList(machine, call.args.slice(index), !call.inexact)
      : (call.args[index] ?? (call.inexact ? UNKNOWN : UNDEFINED));
    bindPattern(
      machine,
      name,
      annotated(machine, withDefault(machine, given, initializer, scope), type, scope),
      scope,
      type,
    );
  }
  for (const binding of scope.bindings.values()) binding.isParameter = true;
  if (node.body && !ts.isBlock(node.body)) frame.returns.push(evaluate(machine, node.body, scope));
  else if (!node.body || !executeAll(machine, node.body.statements, scope)) frame.returns.push(UNDEFINED);

  run.stack.pop();
  if (node.asteriskToken) return UNKNOWN;
  const result = union(frame.returns);
  return result.kind === 'unknown' && run.kind === 'tool' ? result : annotated(machine, result, node.type, scope);
}

function passed(value: Value, call: ts.Node): Value {
  return mapOptions(value, (option) => {
    const isKey = option.kind === 'text' || (option.kind === 'literal' && typeof option.value === 'string');
    return isKey && !option.passedAt ? { ...option, passedAt: call } : option;
  });
}

/** An object that the call made cannot be handed to a second caller, since either might change it. */
function isShareable(value: Value, lastId: number): boolean {
  if (value.kind === 'union') return value.options.every((option) => isShareable(option, lastId));
  return !('id' in value) || value.id <= lastId;
}

function signature(machine: Machine, value: Value): string {
  switch (value.kind) {
    case 'unknown':
      return value === UNKNOWN ? '?' : `?${idOf(machine, value.query ?? value)}`;
    case 'literal':
      return `${typeof value.value}${value.loose ? '~' : ':'}${value.value}`;
    case 'text':
      return `text:${value.sql ?? value.prefix}:${idOf(machine, value.encodes)}`;
    case 'state':
      return `state:${value.root.access},${value.root.guess},${value.open},${value.prefix},${value.path}`;
    case 'object':
      return `${value.id}:${value.properties.size}`;
    case 'list':
      return `${value.id}:${value.items.length}`;
    case 'union':
      return `(${value.options.map((option) => signature(machine, option))})`;
    case 'carrier':
      return `carrier:${idOf(machine, value.members)}:${idOf(machine, value.values)}:${value.isConnection}`;
    default:
      return String(idOf(machine, value));
  }
}
