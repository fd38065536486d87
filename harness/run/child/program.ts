import { createRequire, SourceMap } from 'node:module';
import { resolve } from 'node:path';
import { runInThisContext } from 'node:vm';
import { suggest } from '../../guess/likely.js';
import type { ModuleExport } from '../../model/contract.js';
import type { Namespace, RunFramework, SetUp } from '../../model/framework.js';
import type { Failure } from '../../model/run.js';
import type { Setup } from '../protocol.js';
import { Externals } from './externals.js';
import { Fault } from './fault.js';
import type { Guards } from './guards/index.js';
import type { Tap } from './tap.js';

const FILENAME = 'deskcheck-agent';

/** The entry of `Modules` that reads each variable which the contract names, by `module#name`. */
export const VARIABLES = '#variables';

export type Modules = Record<string, Namespace>;

/** The agent's compiled modules, which can be evaluated any number of times. */
export class Program {
  readonly externals: Externals;
  private map: SourceMap | undefined;
  private body: ((link: object, require: unknown) => Promise<void>) | undefined;

  constructor(
    private readonly setup: Setup,
    framework: RunFramework,
    private readonly tap: Tap,
    guards: Guards,
  ) {
    const setUp: SetUp = (action) => {
      const finish = guards.importing();
      try {
        return action();
      } finally {
        finish();
      }
    };
    const watch = (specifier: string, namespace: Namespace): Namespace => {
      const watched = framework.watch?.(specifier, namespace, setUp) ?? namespace;
      return specifier === setup.bundle.tappedPackage ? tap.inExports(watched) : watched;
    };
    this.externals = new Externals(setup.bundle.externals, watch, guards.importing, framework.standIn);
  }

  /** The modules that the contract names, with fresh state. */
  async evaluate(): Promise<Modules> {
    const { externals, tap, setup } = this;
    const source = `(async function (__deskcheck, require) {\n${setup.bundle.code}\n})`;
    this.body ??= runInThisContext(source, { filename: FILENAME, lineOffset: -1 }) as NonNullable<Program['body']>;
    const modules: Modules = { [VARIABLES]: {} };
    const link = {
      modules,
      variables: modules[VARIABLES],
      imported: (index: number) => externals.imported(index),
      load: (index: number) => externals.load(index),
      require: (index: number) => externals.require(index),
      tap: (value: unknown) => tap.wrap(value),
      tapLocal: (value: unknown) => tap.wrap(value),
      tapCommonJs(load: () => Namespace) {
        const exports = tap.inExports(load());
        return () => exports;
      },
    };
    await this.body(link, createRequire(resolve(setup.spec.root, FILENAME)));
    return modules;
  }

  /** The innermost line of the agent's own source in an error's stack. */
  placeOf(error: unknown): Failure['at'] {
    const stack = String((error as Error | null)?.stack);
    const map = (this.map ??= new SourceMap(JSON.parse(this.setup.bundle.map)));
    for (const [, line, column] of stack.matchAll(new RegExp(`${FILENAME}:(\\d+):(\\d+)`, 'g'))) {
      const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
      if (!('originalSource' in entry) || !entry.originalSource) continue;
      const file = resolve(this.setup.spec.root, decodeURIComponent(entry.originalSource));
      if (this.setup.bundle.files.includes(file)) return { file, line: entry.originalLine + 1 };
    }
    return undefined;
  }
}

export function exportOf(modules: Modules, { module, export: name = 'default' }: ModuleExport): unknown {
  let owner: unknown;
  let value: unknown = modules[module];
  for (const part of name.split('.')) {
    owner = value;
    value = (owner as Namespace | undefined)?.[part];
    if (value !== undefined && value !== null) continue;
    throw new Fault('export-missing', `${module} has no export "${name}".${suggest(part, Object.keys(owner ?? {}))}`);
  }
  return typeof value === 'function' && name.includes('.') ? value.bind(owner) : value;
}
