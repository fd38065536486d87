import type { ts } from 'ts-morph';
import type { Route } from '../../../model/route.js';
import type { Machine } from '../machine.js';
import type { Definition } from '../tools/definitions.js';
import type { External, Property, Value } from '../values.js';
import { isNothing, optionsOf, stringOf, unguessed, UNKNOWN } from '../values.js';
import type { Note } from './notes.js';

/** A route as an SDK's reader finds it. It is left out unless the source names both ends. */
export interface Found extends Pick<Route, 'kind' | 'tool' | 'history' | 'returns'> {
  from: string | undefined;
  to: string | undefined;
  node: ts.Node;
}

export const DELEGATE = { kind: 'delegate', returns: true } as const;

/** One of an agent's tools, or one of its receivers. */
export interface Entry {
  value: Value;
  node: ts.Node;
  /** Its key, in a map. */
  key?: string;
}

/** What the value may be. A look-up by a key that the source does not give may be anything, so it gives nothing. */
export function choicesOf(value: Value | undefined): Value[] {
  const options = optionsOf(value ?? UNKNOWN).map(unguessed);
  const isLookUp = options.length > 2 && options.some((one) => one.kind === 'literal' && one.loose && isNothing(one));
  return isLookUp ? [] : options.filter((one) => !isNothing(one));
}

export function setting(options: Value | undefined, name: string): Property | undefined {
  const object = options && unguessed(options);
  const found = object?.kind === 'object' ? object.properties.get(name) : undefined;
  return found && !optionsOf(found.value).every(isNothing) ? found : undefined;
}

export function textOf(options: Value | undefined, name: string): string | undefined {
  const [only, ...others] = choicesOf(setting(options, name)?.value);
  return others.length === 0 ? stringOf(only) : undefined;
}

/** Whether an option that is not listed is certainly not there. */
export function isComplete(options: Value | undefined): boolean {
  const object = options && unguessed(options);
  return !object || isNothing(object) || (object.kind === 'object' && object.spreads.length === 0);
}

/** The function or class that was called. `Agent.create` is `Agent`. */
export function makerName({ path }: External): string {
  return path.at(path.at(-1) === 'create' ? -2 : -1) ?? '';
}

export function isMadeBy(value: Value, ...names: string[]): value is External & { madeFrom: Value[] } {
  return value.kind === 'external' && value.madeBy !== undefined && names.includes(makerName(value.madeBy));
}

/** The elements of the list that is written at a node, if it has one for each item. */
function elementsAt(node: ts.Node, items: Value[]): readonly ts.Node[] {
  const { initializer, right } = node as Partial<ts.PropertyAssignment & ts.BinaryExpression>;
  const { elements = [] } = (initializer ?? right ?? {}) as Partial<ts.ArrayLiteralExpression>;
  return elements.length === items.length ? elements : [];
}

/** What a list or a map holds. */
export function entriesIn(holder: Property | undefined): Entry[] {
  if (!holder) return [];
  const each = ({ value, ...rest }: Entry): Entry[] => choicesOf(value).map((one) => ({ ...rest, value: one }));
  return choicesOf(holder.value).flatMap((held) => {
    if (held.kind === 'object') return [...held.properties].flatMap(([key, property]) => each({ ...property, key }));
    if (held.kind !== 'list') return [];
    const elements = elementsAt(holder.node, held.items);
    return held.items.flatMap((value, at) => each({ value, node: elements[at] ?? holder.node }));
  });
}

/** What the walk noted of one SDK. */
export class RouteSource {
  private readonly makers: Map<Value, Note>;

  constructor(
    readonly machine: Machine,
    private readonly notes: Note[],
    makers: string[],
  ) {
    this.makers = new Map(notes.filter(({ name }) => makers.includes(name)).map((note) => [note.subject, note]));
  }

  /** A function that turned out to have a caller was walked there with its real arguments. */
  named(...names: string[]): Note[] {
    return this.notes.filter(
      ({ name, run }) =>
        names.includes(name) && !(run.kind === 'outside' && run.start && this.machine.called.has(run.start)),
    );
  }

  /** The calls that made what the value may be. */
  made(value: Value | undefined): Note[] {
    return choicesOf(value)
      .flatMap((one) => (one.kind === 'state' && !one.open ? this.seeded(one.path.join('.')) : one))
      .flatMap((one) => this.makers.get(one) ?? []);
  }

  /** What a key of the session starts as, if that is one thing and no tool replaces it. */
  private seeded(key: string): Value[] {
    const { runs, definitions } = this.machine;
    const uses = [...runs, ...definitions.flatMap(({ run }) => run ?? [])]
      .flatMap(({ accesses }) => accesses)
      .filter((access) => access.key === key);
    const seeds = uses.filter(({ value }) => value && this.makers.has(unguessed(value)));
    const isFixed = new Set(seeds.map(({ node }) => node)).size === 1 && uses.every(({ kind }) => kind !== 'write');
    return isFixed ? [unguessed(seeds[0]!.value!)] : [];
  }

  /** The notes of that name which each of an agent's tools leads to, with the name that a journey calls it by. */
  inTools({ args: [options] }: Note, ...names: string[]): { note: Note; tool: string | undefined }[] {
    return entriesIn(setting(options, 'tools')).flatMap(({ value, key }) => {
      const definition = this.machine.definitionOf.get(value);
      const tool = definition?.name ?? key;
      return this.during(definition, ...names).map((note) => ({ note, tool }));
    });
  }

  during(definition: Definition | undefined, ...names: string[]): Note[] {
    return this.notes.filter(({ name, run }) => run === definition?.run && names.includes(name));
  }
}
