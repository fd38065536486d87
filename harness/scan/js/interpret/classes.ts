import { ts } from '#ts-morph';
import type { FrameworkScan } from '../framework.js';
import type { Machine } from '../machine.js';
import { createObject } from '../machine.js';
import type { Scope } from '../scope.js';
import { childScope } from '../scope.js';
import { hasModifier, lastName } from '../source/syntax.js';
import { fromShape } from '../state/roots.js';
import { annotated } from '../state/types.js';
import type { ClassValue, Closure, ObjectValue, Value } from '../values.js';
import { entryOf, UNKNOWN } from '../values.js';
import { evaluate } from './expressions.js';
import { invoke } from './invoke.js';
import { setProperty } from './members.js';
import { loadModule } from './modules.js';

export function createClass(machine: Machine, node: ts.ClassLikeDeclaration, outer: Scope): ClassValue {
  const base = node.heritageClauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
  const parent = base && evaluate(machine, base.expression, outer);
  const scope = childScope(outer, machine.run);
  const type: ClassValue = { kind: 'class', node, scope, parent, statics: createObject(machine) };
  scope.home = scope.self = type;
  if (node.name) scope.bindings.set(node.name.text, { value: type, scope });
  initialiseFields(machine, type, type.statics, true);
  machine.pending.push(type);
  return type;
}

/** The value of a class declared at the top of a module. */
export function classOf(machine: Machine, node: ts.ClassLikeDeclaration): ClassValue | undefined {
  const value = loadModule(machine, node.getSourceFile()).scope.bindings.get(node.name?.text ?? 'default')?.value;
  return value?.kind === 'class' && value.node === node ? value : undefined;
}

function lineage(type: ClassValue): ClassValue[] {
  return type.parent?.kind === 'class' ? [type, ...lineage(type.parent)] : [type];
}

/** The SDK that the class inherits from. */
export function sdkOf(type: ClassValue | undefined): FrameworkScan | undefined {
  const base = type && lineage(type).at(-1)?.parent;
  return base?.kind === 'external' ? base.framework : undefined;
}

function isStatic(node: ts.Node): boolean {
  return hasModifier(node, ts.SyntaxKind.StaticKeyword);
}

function findMember(type: ClassValue, name: string, statics: boolean): [ClassValue, ts.ClassElement] | undefined {
  for (const owner of lineage(type)) {
    const found = owner.node.members.find(
      (node) =>
        lastName(node.name) === name &&
        isStatic(node) === statics &&
        !ts.isSetAccessor(node) &&
        (!ts.isMethodDeclaration(node) || node.body),
    );
    if (found) return [owner, found];
  }
  return undefined;
}

export function bind(owner: ClassValue, node: ts.FunctionLikeDeclaration, self: Value): Closure {
  return { kind: 'function', id: 0, node, scope: owner.scope, self };
}

/** A method, or a field that holds a function, with `this` set to `self`. */
export function methodOf(type: ClassValue, name: string, self: Value, statics = false): Closure | undefined {
  const [owner, node] = findMember(type, name, statics) ?? [];
  const value = node && ts.isPropertyDeclaration(node) ? node.initializer : node;
  const isMethod =
    value && (ts.isMethodDeclaration(value) || ts.isArrowFunction(value) || ts.isFunctionExpression(value));
  return owner && isMethod ? bind(owner, value, self) : undefined;
}

/** What a getter of the instance returns; `undefined` if the member is not one. */
export function getterOf(
  machine: Machine,
  instance: Value,
  name: string,
  self: Value,
  place?: ts.Node,
): Value | undefined {
  const [owner, node] = (instance.kind === 'object' && instance.class && findMember(instance.class, name, false)) || [];
  if (!owner || !node || !ts.isGetAccessor(node)) return undefined;
  return invoke(machine, bind(owner, node, self), { node: place ?? node, args: [] });
}

export function staticMember(type: ClassValue, name: string): Value {
  const own = lineage(type).find((owner) => owner.statics.properties.has(name));
  if (own) return own.statics.properties.get(name)!.value;
  return methodOf(type, name, type, true) ?? UNKNOWN;
}

/** A member that the instance does not hold itself. */
export function inheritedMember(machine: Machine, instance: ObjectValue, name: string): Value {
  const type = instance.class!;
  const found = methodOf(type, name, instance) ?? getterOf(machine, instance, name, instance);
  if (found) return found;
  const [owner, node] = findMember(type, name, false) ?? [];
  if (owner && node && ts.isPropertyDeclaration(node)) return annotated(machine, UNKNOWN, node.type, owner.scope);
  return fromShape(entryOf(sdkOf(type)?.self, name));
}

/** An instance of which only the class is known. */
export function blankInstance(machine: Machine, type: ClassValue): ObjectValue {
  return { ...createObject(machine), class: type };
}

export function initialiseFields(machine: Machine, type: ClassValue, target: ObjectValue, statics: boolean): void {
  const scope = { ...childScope(type.scope, machine.run), self: statics ? type : target };
  for (const node of type.node.members) {
    if (!ts.isPropertyDeclaration(node) || !node.initializer || isStatic(node) !== statics) continue;
    setProperty(machine, target, { name: lastName(node.name) }, evaluate(machine, node.initializer, scope), node);
  }
}

/** Every method that the class itself declares. */
export function methodsOf(type: ClassValue, instance: Value): Closure[] {
  return type.node.members
    .filter((node) => ts.isMethodDeclaration(node) || ts.isGetAccessor(node))
    .map((node) => bind(type, node, isStatic(node) ? type : instance));
}
