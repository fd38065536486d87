import { createRequire, SourceMap } from 'node:module';
import { resolve } from 'node:path';
import { runInThisContext } from 'node:vm';
import { suggest } from '../../guess/likely.js';
import type { ModuleExport } from '../../model/contract.js';
import type { Namespace, RunFramework, SetUp } from '../../model/framework.js';
import type { Failure, LiteralEdit } from '../../model/run.js';
import type { Place } from '../../model/scan.js';
import { outletCalls } from '../../notation/handoff.js';
import { withLiterals } from '../../notation/literals.js';
import type { Databases } from '../databases/running.js';
import type { Setup } from '../protocol.js';
import type { Variables } from './collections.js';
import { Externals } from './externals.js';
import { Fault } from './fault.js';
import type { Guards } from './guards/index.js';
import { MockTap } from './mock-tap.js';
import type { StandIns } from './stand-ins/index.js';
import { Tap, type OnCall } from './tap.js';

const FILENAME = 'deskcheck-agent';

/** The entry of `Modules` that reads each variable which the contract names, by `module#name`. */
export const VARIABLES = '#variables';

export type Modules = Record<string, Namespace>;

type Body = (link: object, require: unknown) => Promise<void>;

/** Enough to reach the agent's own code through an API's client and the HTTP library under it. */
const DEEPEST_STACK = 40;

/** The agent's compiled modules, which can be evaluated any number of times. */
export class Program {
  readonly externals: Externals;
  /** Those of the modules that were last evaluated. */
  collections: Variables = {};
  private map: SourceMap | undefined;
  private readonly bodies = new Map<string, Body>();
  private readonly places = new Map<string, Place | undefined>();
  /** One object for each line, so that lines can be compared. */
  private readonly lines = new Map<string, Place>();
  private readonly tap: Tap;
  private readonly mockTap: MockTap;

  constructor(
    readonly setup: Setup,
    framework: RunFramework,
    guards: Guards,
    onCall: { outlet: OnCall; mock: OnCall },
  ) {
    this.tap = new Tap(onCall.outlet);
    this.mockTap = new MockTap(setup.bundle.code, onCall.mock);
    const setUp: SetUp = (action) => {
      const finish = guards.importing();
      try {
        return action();
      } finally {
        finish();
      }
    };
    const watch = (specifier: string, namespace: Namespace): Namespace =>
      outletCalls(setup.spec)
        .filter((call) => setup.bundle.tappedPackages.includes(specifier) && call.startsWith(`${specifier}#`))
        .reduce(
          (exports, call) => this.tap.inExports(exports, call),
          framework.watch?.(specifier, namespace, setUp) ?? namespace,
        );
    this.externals = new Externals(setup.bundle.externals, watch, guards.importing, framework.standIn);
  }

  /** The modules that the contract names, with fresh state. */
  async evaluate(literals: LiteralEdit[] = [], standIns?: StandIns, databases?: Databases): Promise<Modules> {
    const { externals, tap, mockTap, setup } = this;
    const modules: Modules = { [VARIABLES]: {} };
    const wrap = (value: unknown, call: string): unknown => tap.wrap(value, decodeURIComponent(call));
    const standInFor = (index: number): unknown => {
      const { standsIn, isSupplied, specifier } = setup.bundle.externals[index]!;
      if (isSupplied) return databases!.module(specifier, undefined);
      return standsIn && !externals.isReplaced(index) ? standIns!.named(specifier) : undefined;
    };
    const inRun = (index: number, real: Namespace | undefined): unknown => {
      const { specifier, path } = setup.bundle.externals[index]!;
      return (path && databases?.module(specifier, real)) || real;
    };
    const link = {
      modules,
      variables: modules[VARIABLES],
      collections: {},
      standIns,
      imported: (index: number) => standInFor(index) ?? inRun(index, externals.imported(index)),
      load: async (index: number) => standInFor(index) ?? inRun(index, await externals.load(index)),
      require: (index: number) => standInFor(index) ?? inRun(index, externals.require(index)),
      tap: wrap,
      tapLocal: wrap,
      tapMock: (value: unknown, call: string) => mockTap.wrap(value, decodeURIComponent(call)),
      tapCommonJs(load: () => Namespace, call: string) {
        const exports = tap.inExports(load(), decodeURIComponent(call));
        return () => exports;
      },
    };
    const run = (): Promise<void> => this.bodyWith(literals)(link, createRequire(resolve(setup.spec.root, FILENAME)));
    await externals.state.around(run);
    this.collections = link.collections;
    return modules;
  }

  /** The innermost line of the agent's own source in an error's stack. */
  placeOf(error: unknown): Failure['at'] {
    const stack = String((error as Error | null)?.stack);
    for (const [, line, column] of stack.matchAll(new RegExp(`${FILENAME}:(\\d+):(\\d+)`, 'g'))) {
      const place = this.sourceOf(Number(line), Number(column));
      if (place) return place;
    }
    return undefined;
  }

  /** The lines of the agent's own source that are now running, the innermost first. */
  running(frames = DEEPEST_STACK): Place[] {
    const { prepareStackTrace, stackTraceLimit } = Error;
    // The frames as objects, since writing them out as text is most of what a stack costs.
    Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: frames });
    const sites = new Error().stack as unknown as NodeJS.CallSite[];
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    return sites.flatMap((site) =>
      site.getFileName() === FILENAME ? (this.sourceOf(site.getLineNumber()!, site.getColumnNumber()!) ?? []) : [],
    );
  }

  private sourceOf(line: number, column: number): Place | undefined {
    const key = `${line}:${column}`;
    if (this.places.has(key)) return this.places.get(key);
    const { bundle, spec } = this.setup;
    const entry = (this.map ??= new SourceMap(JSON.parse(bundle.map))).findEntry(line - 1, column - 1);
    let place: Place | undefined;
    if ('originalSource' in entry && entry.originalSource) {
      const found = {
        file: resolve(spec.root, decodeURIComponent(entry.originalSource)),
        line: entry.originalLine + 1,
      };
      const name = `${found.file}:${found.line}`;
      if (bundle.files.includes(found.file)) place = this.lines.get(name) ?? this.lines.set(name, found).get(name);
    }
    this.places.set(key, place);
    return place;
  }

  private bodyWith(literals: LiteralEdit[]): Body {
    const key = JSON.stringify(literals);
    if (!this.bodies.has(key)) {
      const code = withLiterals(this.setup.bundle.code, literals);
      const source = `(async function (__deskcheck, require) {\n${code}\n})`;
      this.bodies.set(key, runInThisContext(source, { filename: FILENAME, lineOffset: -1 }) as Body);
    }
    return this.bodies.get(key)!;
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
