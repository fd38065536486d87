import { ts } from '#ts-morph';
import { isConnectionName, isPayloadName, isServiceName, isStateName } from '../../../guess/variables.js';
import { chainOf, declarationOf, functionAround } from '../flow/variables.js';
import { sdkOf } from '../interpret/classes.js';
import type { Machine } from '../machine.js';
import { createRun, within } from '../machine.js';
import type { Binding } from '../scope.js';
import { encloses, lastName, typeName } from '../source/syntax.js';
import type { ObjectValue, Property, Value } from '../values.js';
import { mapOptions } from '../values.js';
import { CONNECTION, guessed, ON_CONNECTION, PLUMBING } from './roots.js';
import { seed } from './seeds.js';

/**
 * A variable that a function closes over may be the session: a factory's parameter, a local of the function that
 * builds the tools, or a module's variable with a telling name.
 */
export function captured(machine: Machine, name: string, binding: Binding, value: Value): Value {
  const { run } = machine;
  const { owner } = binding.scope;
  if (run.kind !== 'module' && isConnectionName(name)) return asConnection(machine, value);
  if (run.kind === 'module' || binding.scope.run === run) return value;
  const type = typeName(binding.type);
  const named = isStateName(name) || machine.sources.survey.stateTypes.has(type);
  // A function further up may build the tools through a factory, and hand it callbacks that close over the session.
  const isHandedDown =
    owner && (binding.isParameter ? run.builders?.has(owner) && isStateName(type) : isCallbackIn(machine, owner));
  if (!named && !isHandedDown && !(owner && encloses(owner, run.start))) return value;
  if (isServiceName(name) || isServiceName(type)) return value.kind === 'unknown' && owner ? PLUMBING : value;
  if (isPayloadName(name)) return value;
  // A dispatcher's locals last for one call, unlike a factory's.
  if (!named && !binding.isParameter && run.start && isBranchOf(owner, run.start)) return value;
  return mapOptions(value, (option) => {
    if (option.kind === 'object') return guessObject(machine, option, [name, type]);
    const loaded = named && option.kind === 'external' && option.madeFrom && !option.framework && owner;
    return (option.kind === 'unknown' && owner) || loaded ? guessed([name, type]) : option;
  });
}

/** Whether a tool has called a function that `owner` hands to the constructor of the tool's class. */
function isCallbackIn({ run }: Machine, owner: ts.Node): boolean {
  const running = run.kind === 'tool' ? run.stack.at(-1)?.function : undefined;
  const type = running && ts.findAncestor(run.start, ts.isClassLike);
  const made = type && ts.findAncestor(running, ts.isNewExpression);
  return made !== undefined && lastName(made.expression) === lastName(type!.name) && encloses(owner, made);
}

function isBranchOf(owner: ts.Node | undefined, start: ts.Node): boolean {
  return (ts.isCaseClause(start) || ts.isIfStatement(start)) && ts.findAncestor(start, ts.isFunctionLike) === owner;
}

export function guessObject(machine: Machine, object: ObjectValue, labels: string[]): Value {
  const className = lastName(object.class?.node.name);
  // A subclass of a package's agent or server is the agent, whatever it is called.
  if (isServiceName(className) && (labels.length > 0 || object.class?.parent?.kind !== 'external')) return object;
  const state = guessed([...labels, sdkOf(object.class) ? '' : className, `object ${object.id}`], object);
  if (!object.isGuessed) {
    object.isGuessed = true;
    machine.runs.push(within(machine, createRun('outside', undefined), () => seed(machine, state, object)));
  }
  return state;
}

/** The fields of an agent object serve as a session for the tools that it defines. */
export function capturedSelf(machine: Machine, self: Value): Value {
  if (self.kind !== 'object' || !self.class || self.run === machine.run) return self;
  const { kind, start } = machine.run;
  const isAgent = sdkOf(self.class)?.self || (kind === 'tool' && encloses(self.class.node, start?.parent));
  return isAgent ? guessObject(machine, self, []) : self;
}

/** Whether a field was given its value by whoever called the constructor. */
export function isHandedIn({ node }: Property): boolean {
  if (ts.isParameter(node)) return true;
  const given = ts.isBinaryExpression(node.parent) ? chainOf(node.parent.right).root : undefined;
  const declaration = given && ts.isIdentifier(given) ? declarationOf(given) : undefined;
  const owner = declaration && !ts.isVariableDeclaration(declaration) ? functionAround(declaration) : undefined;
  return owner !== undefined && ts.isConstructorDeclaration(owner);
}

/** A connection lasts as long as the conversation, so what the project attaches to one may be the session. */
export function asConnection(machine: Machine, value: Value): Value {
  return mapOptions(value, (option) => {
    if (option.kind === 'object')
      return option.run === machine.run || option.class ? option : guessObject(machine, option, [ON_CONNECTION]);
    const isOpaque =
      option.kind === 'unknown' || option === PLUMBING || (option.kind === 'external' && !option.framework);
    return isOpaque ? CONNECTION : option;
  });
}
