import { createRequire, isBuiltin } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Namespace } from '../../model/framework.js';
import { messageOf } from '../../text/messages.js';
import type { External } from '../protocol.js';
import { Fault, raise } from './fault.js';
import { whileBusy } from './guards/clock.js';
import { PackageState } from './package-state.js';

const require = createRequire(import.meta.url);

function unusable({ specifier }: External, cause: string): Fault {
  const fix = `Mend that, or swap it in the contract: mocks: { '${specifier}': './fake.ts' }`;
  return new Fault('import-failed', `uses "${specifier}", which ${cause}. ${fix}`);
}

/** A stand-in for a package that cannot be imported. It fails only when it is used, since many imports never are. */
function failsOnUse(fault: () => Fault): Namespace {
  const fail = (): never => {
    throw raise(fault());
  };
  const member = new Proxy(class {}, { get: fail, construct: fail, apply: fail });
  return new Proxy({}, { get: () => member });
}

/** Node finds only some names of a CommonJS package, and the user's compiler would allow them all. */
function withInterop(namespace: Namespace): Namespace {
  const exported = namespace.default as Namespace | undefined;
  if (Object(exported) !== exported || !exported) return { ...namespace };
  const names = Object.create(null, Object.getOwnPropertyDescriptors({ ...namespace })) as Namespace;
  if (exported.__esModule && 'default' in exported) names.default = exported.default;
  return Object.setPrototypeOf(names, exported) as Namespace;
}

/** The packages that the agent imports, each loaded once and shown to `watch` first. */
export class Externals {
  readonly state = new PackageState();
  private readonly loaded = new Map<number, Namespace>();
  private readonly required = new Map<number, Namespace>();
  private readonly standIns = new Map<number, Namespace>();

  constructor(
    private readonly list: External[],
    private readonly watch: (specifier: string, namespace: Namespace) => Namespace,
    private readonly importing: () => () => void,
    standIn?: (specifier: string) => Namespace | undefined,
  ) {
    for (const [index, { specifier }] of list.entries()) {
      const namespace = standIn?.(specifier);
      if (namespace) this.standIns.set(index, namespace);
    }
  }

  async loadEager(): Promise<void> {
    for (const [index, external] of this.list.entries()) {
      if (external.eager && !external.standsIn && !external.isSupplied)
        await this.load(index).catch((fault: Fault) =>
          this.loaded.set(
            index,
            failsOnUse(() => new Fault(fault.code, fault.message)),
          ),
        );
    }
  }

  /** Whether the framework gives the agent something of its own for this package. */
  isReplaced(index: number): boolean {
    return this.standIns.has(index);
  }

  imported(index: number): Namespace | undefined {
    return this.standIns.get(index) ?? this.loaded.get(index);
  }

  async load(index: number): Promise<Namespace> {
    if (this.standIns.has(index)) return this.standIns.get(index)!;
    if (!this.loaded.has(index)) {
      const path = this.pathOf(index);
      const finish = this.importing();
      const imported = import(isBuiltin(path) ? path : pathToFileURL(path).href) as Promise<Namespace>;
      const namespace = await whileBusy(imported)
        .finally(finish)
        .catch((error: unknown) => {
          throw unusable(this.list[index]!, `fails on import (${messageOf(error).split('\n')[0]})`);
        });
      if (!isBuiltin(path)) this.state.note(namespace);
      this.loaded.set(index, this.watched(index, withInterop(namespace)));
    }
    return this.loaded.get(index)!;
  }

  require(index: number): Namespace {
    if (this.standIns.has(index)) return this.standIns.get(index)!;
    if (!this.required.has(index)) {
      const finish = this.importing();
      try {
        const exports = require(this.pathOf(index)) as Namespace;
        if (!isBuiltin(this.pathOf(index))) this.state.note(exports);
        this.required.set(index, this.watched(index, exports));
      } finally {
        finish();
      }
    }
    return this.required.get(index)!;
  }

  find(specifiers: string[]): Namespace | undefined {
    const indexes = specifiers.map((name) => this.list.findIndex(({ specifier, path }) => specifier === name && path));
    return indexes.map((index) => this.loaded.get(index) ?? this.required.get(index)).find(Boolean);
  }

  /** A package that the agent may not import itself. Most SDKs give other classes to `require` than to `import`. */
  async loadFrom(specifier: string, file: string): Promise<Namespace> {
    const scopeOf = (name: string): string => name.split('/')[0]!.replace('@', '');
    const isRequired = [...this.required.keys()].some(
      (index) => scopeOf(this.list[index]!.specifier) === scopeOf(specifier),
    );
    let index = this.list.findIndex(
      (known) => known.specifier === specifier && known.path && (isRequired ? !known.eager : true),
    );
    if (index < 0) {
      let path: string | undefined;
      try {
        path = isRequired
          ? createRequire(file).resolve(specifier)
          : fileURLToPath(import.meta.resolve(specifier, pathToFileURL(file)));
      } catch {
        // It is reported below as not installed.
      }
      index = this.list.push({ specifier, path, eager: false }) - 1;
    }
    return isRequired ? this.require(index) : this.load(index);
  }

  private watched(index: number, namespace: Namespace): Namespace {
    const { specifier } = this.list[index]!;
    try {
      return this.watch(specifier, namespace);
    } catch (error) {
      if (error instanceof Fault) throw error;
      throw new Fault('sdk-unsupported', `uses a version of "${specifier}" that cannot be run (${messageOf(error)}).`);
    }
  }

  private pathOf(index: number): string {
    const external = this.list[index]!;
    if (external.path === undefined) throw unusable(external, 'is not installed');
    return external.path;
  }
}
