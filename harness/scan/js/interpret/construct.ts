import { ts } from '#ts-morph';
import type { Machine } from '../machine.js';
import { annotated } from '../state/types.js';
import { noteInstance } from '../tools/definitions.js';
import type { ClassValue, ObjectValue, Value } from '../values.js';
import { UNKNOWN } from '../values.js';
import type { Call } from './calls.js';
import { callValue } from './calls.js';
import { bind, blankInstance, initialiseFields } from './classes.js';
import { invoke } from './invoke.js';
import { setProperty } from './members.js';

export function construct(machine: Machine, type: ClassValue, call: Call): ObjectValue {
  const instance = blankInstance(machine, type);
  // A class whose fields make an instance of itself would never end.
  if (machine.run.stack.some((frame) => frame.function === type.node)) return instance;
  machine.run.stack.push({ function: type.node, onState: false, returns: [] });
  initialise(machine, type, instance, call);
  machine.run.stack.pop();
  if (machine.run.kind !== 'tool' && call.args.some(({ kind }) => kind === 'object' || kind === 'function'))
    machine.instances.set(type.node, instance);
  noteInstance(machine, instance);
  return instance;
}

/** Runs the fields and the constructor of a class, or of what it extends, on an instance. */
export function initialise(machine: Machine, type: Value | undefined, instance: Value, call: Call): void {
  if (type?.kind === 'external') callValue(machine, type, { ...call, instance });
  if (type?.kind !== 'class' || instance.kind !== 'object') return;
  const constructor = type.node.members.find(
    (node): node is ts.ConstructorDeclaration => ts.isConstructorDeclaration(node) && Boolean(node.body),
  );
  for (const [index, parameter] of constructor?.parameters.entries() ?? []) {
    if (!ts.isParameterPropertyDeclaration(parameter, parameter.parent)) continue;
    const value = annotated(machine, call.args[index] ?? UNKNOWN, parameter.type, type.scope);
    setProperty(machine, instance, { name: parameter.name.text }, value, parameter);
  }
  initialiseFields(machine, type, instance, false);
  if (constructor) invoke(machine, bind(type, constructor, instance), call);
  else initialise(machine, type.parent, instance, call);
}
