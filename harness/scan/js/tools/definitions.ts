import type { ts } from 'ts-morph';
import type { Field } from '../describe/schema.js';
import { fieldsOf } from '../describe/schema.js';
import type { Callback, FrameworkScan, Shape } from '../framework.js';
import { methodOf, sdkOf } from '../interpret/classes.js';
import type { Access, Machine, Run } from '../machine.js';
import { idOf } from '../machine.js';
import type { Scope } from '../scope.js';
import type { Closure, ObjectValue, Value } from '../values.js';
import { functionsOf, stringOf } from '../values.js';
import { noteWebhook } from './endpoints.js';

/** A tool or a callback, found but perhaps not yet walked. */
export interface Definition {
  role: 'tool' | Callback['role'];
  node: ts.Node;
  name?: string;
  /** Its keys in maps of tools, or the SDK's name for it. */
  aliases: Set<string>;
  /** The first variable that held it, which names it when nothing else does. */
  variable?: string;
  /** Its functions, or its branch of a dispatcher. */
  body: Closure[] | { statements: readonly ts.Statement[]; scope: Scope };
  parameters: Shape[];
  /** Where its gates are declared. */
  options?: { object: ObjectValue; framework: FrameworkScan };
  /** The SDK that defines it. */
  framework?: string;
  /** It is an HTTP route, so its function is given a request and not the arguments. */
  isEndpoint?: true;
  foundIn: Run;
  /** The functions and classes that were running when it was made. */
  builders: Set<ts.Node>;
  run?: Run;
  gates: Access[];
}

export type Draft = Pick<
  Definition,
  'role' | 'node' | 'name' | 'body' | 'parameters' | 'options' | 'framework' | 'isEndpoint'
>;

const BODIES = ['execute', 'handler', 'func', 'run', 'invoke', 'fn', 'callback', 'implementation', 'function', '_call'];
const SCHEMAS = ['parameters', 'inputSchema', 'input_schema', 'schema', 'args'];
const NESTED = ['function', 'definition', 'spec', 'schema', 'declaration', 'config'];

export function addDefinition(machine: Machine, draft: Draft): Definition {
  const { run } = machine;
  const body = Array.isArray(draft.body) ? draft.body[0]?.node : undefined;
  // A factory gives one tool for each name, or for each call if the name comes later. Tools that build agents that
  // have tools would otherwise go on for ever.
  const identity = draft.name ?? idOf(machine, run.stack.at(-1)?.call);
  const key = [
    idOf(machine, draft.node),
    idOf(machine, body),
    identity,
    run.kind === 'tool' || idOf(machine, run.start),
  ].join();
  let definition = machine.definitionsByKey.get(key);
  if (!definition) {
    definition = { ...draft, aliases: new Set(), builders: new Set(), foundIn: run, gates: [] };
    machine.definitionsByKey.set(key, definition);
    run.idleSince = run.steps;
    if (timesNested(run, draft.node) < 2) machine.definitions.push(definition);
  }
  for (const frame of run.kind === 'tool' ? [] : run.stack) definition.builders.add(frame.function);
  machine.effects++;
  return definition;
}

function timesNested(run: Run | undefined, node: ts.Node): number {
  return run ? Number(run.start === node) + timesNested(run.parent, node) : 0;
}

export function homeMade(machine: Machine): FrameworkScan | undefined {
  return machine.frameworks.find((framework) => framework.packages.length === 0);
}

export function option(object: ObjectValue | undefined, name: string): Value | undefined {
  return object?.properties.get(name)?.value ?? (object?.class && methodOf(object.class, name, object));
}

/** The object, then those in it that may declare a tool, as in `{ spec: { function: { name } } }`. */
function declarationsIn(value: Value | undefined, depth = 2): ObjectValue[] {
  if (value?.kind !== 'object') return [];
  return [value, ...(depth > 0 ? NESTED.flatMap((key) => declarationsIn(option(value, key), depth - 1)) : [])];
}

export function toolName(object: ObjectValue | undefined): string | undefined {
  const names = declarationsIn(object).map((each) => stringOf(option(each, 'name')));
  return names[0] ?? stringOf(option(object, 'id')) ?? names.find(Boolean);
}

/** The object that has a tool's description and schema: its own options, or its entry in a manifest. */
export function declarationOf(machine: Machine, definition: Definition): ObjectValue | undefined {
  const { options, name = '' } = definition;
  const declared = [
    options?.object ?? machine.manifest.get(name) ?? strayBeside(machine, definition),
    machine.manifest.get(name),
  ].flatMap((object) => declarationsIn(object));
  return declared.find(({ properties }) => properties.has('description')) ?? declared[0];
}

/** A function that is registered under the wrong name still has its schema beside it, which no other tool claims. */
function strayBeside({ manifest, definitions }: Machine, { node, role }: Definition): ObjectValue | undefined {
  if (role !== 'tool') return undefined;
  const beside = [...manifest].filter(
    ([name, { properties }]) =>
      [...properties.values()][0]?.node.getSourceFile() === node.getSourceFile() &&
      !definitions.some((other) => other.name === name),
  );
  return beside.length === 1 ? beside[0]![1] : undefined;
}

const fieldsIn = new WeakMap<ObjectValue, Field[]>();

/** The arguments in a tool's schema. */
export function declaredFields(machine: Machine, definition: Definition): Field[] | undefined {
  const declaration = declarationOf(machine, definition);
  if (!declaration) return undefined;
  const fields = fieldsIn.get(declaration) ?? SCHEMAS.map((name) => fieldsOf(option(declaration, name))).find(Boolean);
  if (fields) fieldsIn.set(declaration, fields);
  return fields;
}

export function toolBody(object: ObjectValue | undefined): Closure[] {
  return BODIES.map((name) => functionsOf(option(object, name))).find((found) => found.length > 0) ?? [];
}

/** Recognises a tool by its shape. If an SDK's function is then given the object, that SDK takes it over. */
export function noteObject(machine: Machine, object: ObjectValue, node: ts.Node): void {
  const values = [...object.properties.values()];
  if (machine.run.kind !== 'tool' && values.length > 0 && values.every(({ value }) => value.kind === 'function')) {
    machine.registries.push(object);
  }
  noteBareTools(machine, object);
  const has = (name: string): boolean => object.properties.has(name);
  // Any command or query has `args`, so they are a tool's only beside a description.
  const hasSchema = SCHEMAS.some((key) => has(key) && (key !== 'args' || has('description')));
  const described = has('description') || hasSchema;
  // A platform's declaration of a tool says what type it is, which a link in a menu does not.
  if (has('type') || hasSchema) noteWebhook(machine, object);
  if (!described && !has('name') && !has('definition') && !has('spec')) return;
  const name = toolName(object);
  const body = toolBody(object);
  const framework = homeMade(machine);
  if (body.length === 0) {
    if (name && hasSchema) machine.manifest.set(name, object);
  } else if (
    framework &&
    (option(object, 'execute') || (name && (described || has('config') || !has('name'))) || hasSchema)
  ) {
    const parameters = (sdkOf(object.class) ?? framework).toolParameters;
    const draft: Draft = {
      role: 'tool',
      node,
      name,
      body,
      parameters,
      options: { object, framework },
      framework: sdkOf(object.class)?.name,
    };
    machine.definitionOf.set(object, addDefinition(machine, draft));
  }
}

/** An object with only an `execute` could be anything, such as a database. Its place in a map of tools makes it one. */
function noteBareTools(machine: Machine, map: ObjectValue): void {
  const framework = homeMade(machine);
  const entries = [...map.properties].map(([name, { value, node }]) => {
    const object = value.kind === 'object' && !value.class ? value : undefined;
    return { name, node, object, body: functionsOf(option(object, 'execute')), known: machine.definitionOf.get(value) };
  });
  const isMap =
    entries.length > 1 &&
    entries.every(({ known, body }) => known || body.length > 0) &&
    entries.some(({ known, body }) => known || body.some(({ node }) => node.parameters.length > 1));
  if (!framework || !isMap) return;
  for (const { name, node, object, body, known } of entries) {
    if (known || !object) continue;
    const parameters = framework.toolParameters;
    const definition = addDefinition(machine, { role: 'tool', node, body, parameters, options: { object, framework } });
    definition.aliases.add(name);
    machine.definitionOf.set(object, definition);
  }
}

/** An instance may be a tool, and a subclass of an SDK's agent may have hooks. */
export function noteInstance(machine: Machine, instance: ObjectValue): void {
  const type = instance.class!;
  const framework = sdkOf(type);
  if (instance.properties.has('description') || (!framework && stringOf(option(instance, 'name')))) {
    noteObject(machine, instance, type.node);
  }
  for (const [name, { role, parameters }] of Object.entries(framework?.callbacks ?? {})) {
    const method = methodOf(type, name, instance);
    if (method)
      addDefinition(machine, { role, node: method.node, name, body: [method], parameters, framework: framework?.name });
  }
}

export function noteVariable(machine: Machine, name: string, value: Value): void {
  const definition = machine.definitionOf.get(value);
  if (definition) definition.variable ??= name;
  if (value.kind === 'external' && value.isDistinct) value.name ??= name;
  noteFunction(machine, name, value);
}

export function noteProperty(machine: Machine, name: string, value: Value): void {
  if (!/^(tools?|default|exports)$/.test(name)) machine.definitionOf.get(value)?.aliases.add(name);
  // A map of tools may only declare them, by their keys, for a dispatcher to carry out.
  const isDeclared =
    value.kind === 'object' &&
    value.properties.has('description') &&
    ['parameters', 'inputSchema'].some((key) => value.properties.has(key));
  if (isDeclared && !toolName(value) && toolBody(value).length === 0 && !NESTED.includes(name))
    machine.manifest.set(name, value);
  if (value.kind === 'external' && value.isDistinct && name !== 'agent') value.name ??= name;
  noteFunction(machine, name, value);
}

/** Remembers a function by name, in case a manifest lists a tool of that name. */
export function noteFunction(machine: Machine, name: string, value: Value): void {
  if (machine.run.kind === 'tool' || (value.kind !== 'function' && value.kind !== 'external')) return;
  for (const closure of functionsOf(value)) {
    const key = normalise(name);
    const known = machine.functionsByName.get(key) ?? new Map<ts.Node, Closure>();
    machine.functionsByName.set(key, known.set(closure.node, closure));
  }
}

export function normalise(name: string): string {
  return name.replace(/[^a-z\d]/gi, '').toLowerCase();
}
