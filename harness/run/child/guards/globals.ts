import Module, { createRequire } from 'node:module';
import { patch } from './patch.js';

type Table = Record<PropertyKey, unknown>;

const { cache } = createRequire(import.meta.url);

function keysOf(table: Table): PropertyKey[] {
  const isEnumerable = (key: symbol): boolean => Object.prototype.propertyIsEnumerable.call(table, key);
  return [...Object.keys(table), ...Object.getOwnPropertySymbols(table).filter(isEnumerable)];
}

/** Getters are not called: Node loads some globals only when they are first read. */
function valueOf(table: Table, key: PropertyKey): unknown {
  return Object.getOwnPropertyDescriptor(table, key)?.value;
}

function entriesOf(table: Table): Map<PropertyKey, unknown> {
  return new Map(keysOf(table).map((key) => [key, valueOf(table, key)]));
}

/** The state that outlives the agent's modules: globals, the environment, process listeners and `require`'s cache. */
export class Globals {
  private readonly kept = ([globalThis, process.env] as Table[]).map((table) => ({ table, entries: entriesOf(table) }));
  private readonly undo: (() => void)[] = [];
  private importing = 0;

  constructor() {
    process.on('newListener', (event: string, listener: () => void) => {
      if (this.importing === 0) this.undo.push(() => process.off(event, listener));
    });
    const loaded = (file: string): void => {
      if (this.importing === 0 && !/node_modules|\.node$/.test(file)) this.undo.push(() => delete cache[file]);
    };
    // The bundle misses a file that is loaded through `createRequire`, or by a computed name.
    patch(
      Module.prototype,
      'load',
      (load) =>
        function (...args) {
          loaded(String(args[0]));
          return load.apply(this, args);
        },
    );
  }

  get isImporting(): boolean {
    return this.importing > 0;
  }

  /**
   * Call this before importing a package, and call what it returns afterwards. A package is loaded only once, so the
   * globals that it sets up must not be undone between runs.
   */
  keep(): () => void {
    const before = this.kept.map(({ table }) => entriesOf(table));
    this.importing++;
    return () => {
      this.importing--;
      for (const [at, { table, entries }] of this.kept.entries()) {
        for (const [key, value] of entriesOf(table))
          if (!before[at]!.has(key) || before[at]!.get(key) !== value) entries.set(key, value);
      }
    };
  }

  reset(): void {
    for (const undo of this.undo.splice(0)) undo();
    for (const { table, entries } of this.kept) {
      for (const key of keysOf(table)) if (!entries.has(key)) Reflect.deleteProperty(table, key);
      for (const [key, value] of entries)
        if (value !== undefined && table[key] !== value) Reflect.set(table, key, value);
    }
  }
}
