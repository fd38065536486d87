import type { ts } from 'ts-morph';
import type { SqlColumns } from '../../notation/sql-columns.js';
import type { Departure } from './describe/exits.js';
import type { Callees } from './flow/callees.js';
import type { FrameworkScan } from './framework.js';
import type { Note } from './routes/notes.js';
import type { Module } from './scope.js';
import type { Sources } from './source/sources.js';
import type { NamedStore } from './state/stores.js';
import type { Definition } from './tools/definitions.js';
import type { Server } from './tools/endpoints.js';
import type { ClassValue, Closure, List, ObjectValue, Root, Value } from './values.js';

/** Something that the code does to the session. */
export interface Access {
  /** `unfollowed` is a change to something lasting that may or may not be the session. */
  kind: 'read' | 'write' | 'discarded' | 'seed' | 'escape' | 'unfollowed';
  root: Root;
  key: string | null;
  node: ts.Node;
  prefix?: string;
  clears?: boolean;
  isFixed?: boolean;
  /** What a seed starts as. */
  value?: Value;
  /** A read whose value is written back to the same key. */
  writtenBack?: boolean;
  /** A read whose value is looked into, so that it counts even if it is also written back. */
  isUsed?: boolean;
  run?: Run;
  /** Outside tools, the functions that it was reached through. */
  through?: ts.Node[];
}

/** Something that the code does to a database. */
export interface ColumnAccess {
  kind: 'read' | 'write';
  table: string;
  column: string | null;
  node: ts.Node;
  isFixed?: boolean;
  isMapped?: boolean;
  /** Its statement is only prepared here. */
  isPrepared?: boolean;
  /** Outside tools, the functions that it was reached through. */
  through?: ts.Node[];
}

export interface Frame {
  function: ts.Node;
  /** Tells apart the closures of one function. */
  closure?: number;
  call?: ts.Node;
  /** The function is a method of an object in the session, so what it does is reported at the call. */
  onState: boolean;
  returns: Value[];
}

/** One walk from a starting point: the top of a module, a tool, or a function that nothing was seen to call. */
export interface Run {
  kind: 'module' | 'tool' | 'outside';
  /** The file, the tool's definition or the function. */
  start: ts.Node | undefined;
  accesses: Access[];
  columns: ColumnAccess[];
  departures: Departure[];
  stack: Frame[];
  /** Functions entered, other than a tool's loggers. */
  entered: Set<ts.Node>;
  results: Map<string, Value>;
  steps: number;
  /** The step at which its outermost call began, or at which it last found a tool. */
  idleSince: number;
  /** For a tool's run, the run that found the tool. */
  parent?: Run;
  /** For a tool's run, the functions that were running when the tool was made. */
  builders?: Set<ts.Node>;
  /** A key to treat as unset, to learn whether a gate depends on it. */
  unset?: string;
}

/** Everything that one scan knows. */
export interface Machine {
  sources: Sources;
  frameworks: FrameworkScan[];
  stores: NamedStore[];
  modules: Map<ts.SourceFile, Module>;
  run: Run;
  runs: Run[];
  /** Tools and callbacks, in the order found. */
  definitions: Definition[];
  definitionsByKey: Map<string, Definition>;
  definitionOf: Map<Value, Definition>;
  /** What may make an agent or a route, in the order met. */
  notes: Note[];
  /** Tool schemas that have no function beside them, by name. */
  manifest: Map<string, ObjectValue>;
  server: Server;
  /** Objects that hold nothing but functions, and so may map tool names to them. */
  registries: ObjectValue[];
  functionsByName: Map<string, Map<ts.Node, Closure>>;
  /** Functions and classes to walk on their own if nothing calls them. */
  pending: (Closure | ClassValue)[];
  called: Set<ts.Node>;
  /** An instance of each class that the source makes outside a tool. */
  instances: Map<ts.Node, ObjectValue>;
  /** What each call runs, and the calls of each function. */
  callees: Map<ts.Node, Callees>;
  callers: Map<ts.Node, ts.CallExpression[]>;
  /** Results of calls that had no effect, which hold for every run. */
  results: Map<string, Value>;
  /** Counts effects. A call during which it grows cannot be cached for other runs. */
  effects: number;
  /** The steps spent in each function without a finding. */
  waste: Record<'tool' | 'outside', Map<ts.Node, number>>;
  /** Labels of guessed roots that are known to be the session. */
  confirmed: Set<string>;
  /** Keys whose value is used as only a service could be. */
  services: Set<string>;
  /** The name of each declared table, by the variable that holds it. */
  tableNames: Map<string, string>;
  /** Each SQL text that has been read. */
  statements: Map<string, SqlColumns | undefined>;
  ids: Map<object, number>;
  lastId: number;
}

export function createMachine(sources: Sources, frameworks: FrameworkScan[], stores: NamedStore[]): Machine {
  return {
    sources,
    frameworks,
    stores,
    modules: new Map(),
    run: createRun('outside', undefined),
    runs: [],
    definitions: [],
    definitionsByKey: new Map(),
    definitionOf: new Map(),
    notes: [],
    manifest: new Map(),
    server: { endpoints: [], mounts: new Map(), webhooks: [] },
    registries: [],
    functionsByName: new Map(),
    pending: [],
    called: new Set(),
    instances: new Map(),
    callees: new Map(),
    callers: new Map(),
    results: new Map(),
    effects: 0,
    waste: { tool: new Map(), outside: new Map() },
    confirmed: new Set(),
    services: new Set(),
    tableNames: new Map(),
    statements: new Map(),
    ids: new Map(),
    lastId: 0,
  };
}

export function createRun(kind: Run['kind'], start: ts.Node | undefined): Run {
  return {
    kind,
    start,
    accesses: [],
    columns: [],
    departures: [],
    stack: [],
    entered: new Set(),
    results: new Map(),
    steps: 0,
    idleSince: 0,
  };
}

/** Does the work as the given run, then returns to the one that was interrupted. */
export function within(machine: Machine, run: Run, work: () => void): Run {
  const interrupted = machine.run;
  machine.run = run;
  try {
    work();
  } catch (error) {
    // Source nested deeply enough to overflow the stack costs this run, not the whole scan.
    if (!(error instanceof RangeError)) throw error;
    if (run.kind === 'tool' && run.start) {
      run.accesses.push({ kind: 'escape', root: { access: 'state' }, key: null, node: run.start });
    }
  } finally {
    machine.run = interrupted;
    run.results.clear();
  }
  return run;
}

export function idOf(machine: Machine, thing: object | undefined): number {
  if (!thing) return 0;
  if (!machine.ids.has(thing)) machine.ids.set(thing, ++machine.lastId);
  return machine.ids.get(thing)!;
}

export function createObject(machine: Machine): ObjectValue {
  return { kind: 'object', id: ++machine.lastId, run: machine.run, properties: new Map(), computed: [], spreads: [] };
}

export function createList(machine: Machine, items: Value[], exact: boolean): List {
  machine.run.steps += items.length;
  return { kind: 'list', id: ++machine.lastId, items, exact };
}
