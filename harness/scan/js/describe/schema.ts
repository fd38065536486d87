import type { ts } from 'ts-morph';
import type { External, ObjectValue, Value } from '../values.js';
import { loosen, optionsOf, stringOf, unguessed, union, UNKNOWN } from '../values.js';

/** One property of a schema. */
export interface Field {
  name: string;
  node: ts.Node;
  type?: string;
  values?: string[];
  optional?: true;
  /** Those of an object. */
  fields?: Field[];
}

const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'array', 'object']);
const open = new Set<ObjectValue>();
const OPTIONAL = new Set(['optional', 'nullish', 'default', 'partial']);

/** The properties of a zod or JSON schema, or of a bare map of them; `undefined` if the source does not list them. */
export function fieldsOf(given: Value | undefined): Field[] | undefined {
  const schema = given && unguessed(given);
  if (schema?.kind === 'external') return builtFields((schema.path.at(-1) === 'shape' && schema.receiver) || schema);
  if (schema?.kind !== 'object') return undefined;
  const properties = schema.properties.get('properties')?.value;
  if (properties?.kind !== 'object') return textAt(schema, 'type') ? [] : listed(schema);
  const required = textsIn(schema.properties.get('required')?.value) ?? [];
  return listed(properties).map((field) => (required.includes(field.name) ? field : { ...field, optional: true }));
}

/** What an argument may hold: any member of its enum, or else anything. */
export function valueOfField({ values }: Field): Value {
  return values?.length ? loosen(union(values.map((value) => ({ kind: 'literal', value })))) : UNKNOWN;
}

/** The calls in `z.string().min(1).optional()`, first to last. */
function callsIn(value: External | undefined): { name: string; args: Value[] }[] {
  if (!value?.madeBy) return [];
  const name = value.madeBy.path.at(-1)?.toLowerCase() ?? '';
  return [...callsIn(value.madeBy.receiver), { name, args: value.madeFrom ?? [] }];
}

function builtFields(schema: External): Field[] | undefined {
  let fields: Field[] | undefined;
  for (const { name, args } of callsIn(schema)) {
    const [first] = args;
    const names = first?.kind === 'object' ? first.properties : undefined;
    if (/(object|schema)$|^(extend|merge)$/.test(name)) {
      const added = fieldsOf(first);
      if (!added) return undefined;
      fields = [...(fields ?? []).filter((field) => !added.some((other) => other.name === field.name)), ...added];
    } else if (name === 'pick' || name === 'omit') {
      fields = fields?.filter((field) => Boolean(names?.has(field.name)) === (name === 'pick'));
    } else if (name === 'partial') fields = fields?.map((field) => ({ ...field, optional: true }));
    else if (name === 'transform' || name === 'pipe') return undefined;
  }
  return fields;
}

function listed(shape: ObjectValue): Field[] {
  return [...shape.properties].map(([name, { value, node }]) => {
    const field = { name, node, ...describe(unguessed(value)) };
    // A schema may hold itself.
    if (field.type !== 'object' || open.has(shape)) return field;
    open.add(shape);
    const fields = fieldsOf(value);
    open.delete(shape);
    return { ...field, fields };
  });
}

function describe(value: Value): Omit<Field, 'name' | 'node'> {
  if (value.kind === 'object') {
    const type = value.properties.get('type')?.value;
    const name = (type?.kind === 'external' ? type.path.at(-1) : stringOf(type))?.toLowerCase();
    return typed(name, textsIn(value.properties.get('enum')?.value));
  }
  const calls = value.kind === 'external' ? callsIn(value) : [];
  const [first] = calls;
  if (!first) return {};
  const values = /enum$|^literal$/.test(first.name) ? textsIn(first.args[0]) : undefined;
  const optional = calls.some(({ name }) => OPTIONAL.has(name));
  if (calls.slice(1).some(({ name }) => name === 'array')) return { type: 'array', ...(optional && { optional }) };
  return { ...typed(first.name, values), ...(optional && { optional }) };
}

function typed(type: string | undefined, values: string[] | undefined): Pick<Field, 'type' | 'values'> {
  if (values?.length) return { type: 'string', values };
  if (type === 'record') return { type: 'object' };
  return type && TYPES.has(type) ? { type } : {};
}

export function textAt(object: ObjectValue | undefined, name: string): string | undefined {
  return textOf(object?.properties.get(name)?.value);
}

/** A string, or as much of its start as is known. */
export function textOf(value: Value | undefined): string | undefined {
  return value?.kind === 'text' ? value.prefix : stringOf(value);
}

/** The strings in a list or an enum, if all are known. */
function textsIn(given: Value | undefined): string[] | undefined {
  const value = unguessed(given ?? UNKNOWN);
  let items = [value];
  if (value.kind === 'list') items = value.items;
  if (value.kind === 'object') items = [...value.properties.values()].map((property) => property.value);
  const texts = items.flatMap(optionsOf).map(stringOf);
  return texts.every((text) => text !== undefined) ? texts : undefined;
}
