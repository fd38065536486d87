import { ts } from '#ts-morph';
import { isHousekeepingName, isPayloadName, isServiceName, isStateName } from '../../../guess/variables.js';
import type { Machine } from '../machine.js';
import type { Binding } from '../scope.js';
import { encloses, lastName, unwrap } from '../source/syntax.js';
import type { State, Value } from '../values.js';
import { optionsOf } from '../values.js';
import { descend, record } from './record.js';
import { guessed } from './roots.js';
import { write } from './writes.js';

/** A `let` that is declared beside the tools, and outlives a call, is a key of a session that has no object. */
function asKey({ run }: Machine, name: ts.Identifier, binding: Binding): State | undefined {
  const { text } = name;
  const { owner } = binding.scope;
  if (run.kind !== 'tool' || !run.start || binding.scope.run === run || binding.isParameter) return undefined;
  if (owner ? !encloses(owner, run.start) : name.getSourceFile() !== run.start.getSourceFile()) return undefined;
  // A dispatcher's locals, such as its result, last for one call.
  if (owner && ts.findAncestor(name, ts.isFunctionLike) === owner) return undefined;
  if (isServiceName(text) || isStateName(text) || isPayloadName(text) || isHousekeepingName(text)) return undefined;
  return descend(guessed([`let ${name.getSourceFile().fileName} ${text}`]), { name: text });
}

export function writeVariable(machine: Machine, name: ts.Identifier, binding: Binding, value: Value): void {
  const key = asKey(machine, name, binding);
  const isCode = (option: Value): boolean =>
    option.kind === 'function' ||
    (option.kind === 'object' ? Boolean(option.class) : option.kind === 'external' && Boolean(option.framework));
  const given = ts.isBinaryExpression(name.parent) && unwrap(name.parent.right);
  if (given && ts.isNewExpression(given) && lastName(given.expression) !== 'Date') return;
  if (key && !optionsOf(value).some(isCode)) write(machine, key, value, name, 'update');
}

export function readVariable(machine: Machine, name: ts.Identifier, binding: Binding): void {
  const key = asKey(machine, name, binding);
  if (key) record(machine, 'read', key, name);
}
