// The databases of a child: it starts their engines, and puts what they do in the run that is under way.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { isMadeUpId } from '../../guess/client.js';
import { mapLeaves, same } from '../../json/values.js';
import type { Reply } from '../../model/contract.js';
import type { DatabaseName, EngineSetup, Gap } from '../../model/database.js';
import type { Namespace } from '../../model/framework.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Edit, RunRequest, Trace } from '../../model/run.js';
import type { Place } from '../../model/scan.js';
import { tableStubs } from '../../notation/postgrest.js';
import { withRow } from '../../notation/rows.js';
import { written } from '../../notation/written.js';
import { messageOf } from '../../text/messages.js';
import { phraseOf } from '../../text/words.js';
import { Fault, raise } from '../child/fault.js';
import { moveClock, settle } from '../child/guards/clock.js';
import type { Guards } from '../child/guards/index.js';
import type { Outgoing } from '../child/guards/requests.js';
import type { Ledger } from '../child/ledger.js';
import type { Setup } from '../protocol.js';
import { cached, digestOf } from './shared/cache.js';
import type { Change, Engine, Host, StartEngine } from './shared/kind.js';
import { Places } from './shared/places.js';
import { Sockets } from './shared/sockets.js';
import { effectOf, Tables } from './shared/tables.js';

const ENGINES: Record<DatabaseName, () => Promise<{ start: StartEngine }>> = {
  postgres: () => import('./postgres/engine.js'),
  sqlite: () => import('./sqlite/engine.js'),
  mongodb: () => import('./mongodb/engine.js'),
  redis: () => import('./redis/engine.js'),
};

export interface Child {
  setup: Setup;
  guards: Guards;
  ledger(): Ledger;
  running(frames?: number): Place[];
}

export class Databases {
  tables = new Tables([]);
  gaps: Gap[] = [];
  /** An engine has learnt something in this run, which must be made again. */
  private isStale = false;
  private readonly engines = new Map<EngineSetup, Engine>();
  /** Each made-up id that a column's type has turned down, and what takes its place. */
  private readonly ids = new Map<string, string>();
  private readonly places: Places;
  private tool = '';
  private sockets: Sockets | undefined;
  private unusable: Fault | undefined;
  private request: RunRequest = { start: {}, backend: {}, steps: [] };
  private used = new Set<DatabaseName>();
  private touched = new Set<string>();
  private written = 0;
  private beforeHandoff: Trace['tables'];

  constructor(private readonly child: Child) {
    this.places = new Places(child.running);
  }

  get wantsRunAgain(): boolean {
    return !this.unusable && (this.isStale || this.places.areMissing);
  }

  /** An engine that cannot start is reported by each run. */
  async start(): Promise<this> {
    const { setup, guards } = this.child;
    for (const each of setup.spec.engines!) {
      const finish = guards.importing();
      try {
        const { start } = await ENGINES[each.name]();
        this.engines.set(each, await start(each, this.hostFor(each)));
      } catch (error) {
        this.unusable ??= new Fault('database-unusable', `databases.${each.name}: ${messageOf(error)}`);
      } finally {
        finish();
      }
    }
    const wires = [...this.engines].flatMap(([{ isForStubs }, { wire }]) => (isForStubs || !wire ? [] : wire));
    if (wires.length > 0) this.sockets = new Sockets(wires);
    return this;
  }

  /** Gives each database its schema and its rows, and nothing of the last run. */
  async reset(request: RunRequest): Promise<void> {
    if (this.unusable) throw this.unusable;
    const { questions, secrets, internal } = this.child.setup.spec;
    const asked = Object.values(questions).flatMap(({ fact, when = {} }) => [fact, ...Object.keys(when)]);
    this.tables = new Tables([...asked, ...secrets, ...Object.keys(internal)], request.sabotage);
    this.tables.edits = request.edits?.filter(({ step }) => step < 0) ?? [];
    Object.assign(this, {
      request,
      isStale: false,
      gaps: [],
      used: new Set(),
      touched: new Set(),
      written: 0,
      beforeHandoff: undefined,
    });
    this.sockets?.reset();
    this.places.beginRun();
    for (const [{ name, rows }, engine] of this.engines) {
      const given = { ...(request.rows?.[name] ?? rows) };
      for (const stub of name === 'postgres' ? tableStubs(request.backend) : [])
        given[stub.table] = [...stub.rows, ...((given[stub.table] ?? []) as Json[])];
      try {
        await engine.reset(given);
      } catch (error) {
        throw new Fault('database-unusable', `databases.${name}.rows: ${messageOf(error)}`);
      }
    }
  }

  async connect(): Promise<void> {
    for (const engine of this.engines.values()) await settle(engine.connect?.());
  }

  /** Rows are often put in order by their time, so each step has a second of its own. */
  beginStep(tool: string, edits: Edit[], handsOff: boolean): void {
    this.tool = tool;
    this.tables.edits = edits;
    if (handsOff) this.beforeHandoff = this.tables.rows;
    if ([...this.engines.keys()].some(({ isForStubs }) => !isForStubs)) moveClock(1000 - (Date.now() % 1000));
  }

  report(trace: Trace): void {
    const inferred = [...this.engines].flatMap(([{ name, rows, isForStubs }, engine]) => {
      const seeded = this.request.rows?.[name] ?? rows;
      return (isForStubs ? [] : (engine.inferred?.() ?? [])).filter(
        (table) => !(table in seeded) && this.touched.has(table),
      );
    });
    trace.databases = { used: [...this.used], inferred, gaps: this.gaps };
    if (this.child.setup.spec.databases) trace.tables = this.beforeHandoff ?? this.tables.rows;
  }

  /** A sentence on the last statement of a failed step that came to nothing. */
  lastMiss(step: number | undefined): string {
    const gap = this.gaps.findLast((each) => each.step === step);
    if (!gap) return '';
    if (gap.seeds.length === 0)
      return `\nBefore that, ${gap.cause}. If it works in production, name that schema in databases.`;
    const rows = gap.seeds.reduce(withRow, {});
    return `\nBefore that, ${gap.cause}. If production would have a row there, add to databases.${gap.seeds[0]!.database}: rows: ${written(rows)}`;
  }

  /** `isStubbed`: a stub that remembers names the request's table. */
  answer(request: Outgoing, isStubbed: boolean): Promise<Reply> | undefined {
    return this.first((engine, { isForStubs }) => (isForStubs && !isStubbed ? undefined : engine.answer?.(request)));
  }

  module(specifier: string, real: Namespace | undefined): Namespace | undefined {
    return this.first((engine) => engine.module?.(specifier, real));
  }

  clientWith(name: string, member: string): object | undefined {
    return this.first((engine, { isForStubs }) =>
      isForStubs ? undefined : engine.clientWith?.(phraseOf(name), member),
    );
  }

  setting(name: string): string | undefined {
    return this.first((engine) => engine.setting?.(phraseOf(name)));
  }

  /** A made-up id in a form that the databases take. */
  idFor(text: string): string {
    const isObjectId = isMadeUpId(text) && this.child.setup.spec.databases?.mongodb;
    return this.ids.get(text) ?? (isObjectId ? digestOf(text).slice(0, 24) : text);
  }

  withIds(start: JsonObject): JsonObject {
    return mapLeaves(start, (leaf) => (typeof leaf === 'string' ? (this.ids.get(leaf) ?? leaf) : leaf)) as JsonObject;
  }

  private first<T>(ask: (engine: Engine, setup: EngineSetup) => T | undefined): T | undefined {
    for (const [setup, engine] of this.engines) {
      const found = ask(engine, setup);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  private record(setup: EngineSetup, change: Change, refused?: true): void {
    const target = `${setup.name}#${change.table}`;
    const ledger = this.child.ledger();
    this.note(setup.name, change.table);
    // The request that wrote the row is in the ledger already.
    if (tableStubs(this.request.backend).some(({ table }) => table === change.table)) return;
    if (ledger.step < 0) return;
    const { payload, row } = effectOf(change);
    const callers = this.places.of([this.tool, target, row.action, ...Object.keys(payload)].join(), change.callers);
    ledger.add({ kind: 'row', target, entry: target, payload, row, refused }, callers);
  }

  private note(name: DatabaseName, table: string): void {
    if (this.child.ledger().step < 0) return;
    this.used.add(name);
    this.touched.add(table);
  }

  private changed(setup: EngineSetup, given: Change): void {
    const altered = this.tables.alterations(given);
    try {
      for (const [column, value] of altered) this.engines.get(setup)!.amend(given, column, value);
    } catch (error) {
      raise(new Fault('tool-threw', `threw: ${messageOf(error)}`));
    }
    const change = { ...given, after: given.after && { ...given.after, ...Object.fromEntries(altered) } };
    this.tables.apply(change);
    this.record(setup, change);
    if (!setup.isForStubs && !same(change.before, change.after) && this.child.ledger().step >= 0) moveClock(1);
  }

  private hostFor(setup: EngineSetup): Host {
    const { name } = setup;
    const { spec } = this.child.setup;
    const outage: Host['outage'] = () => {
      const { entry = '', only } = this.request.outage ?? {};
      return entry.startsWith(`${name}#`)
        ? { table: entry.slice(name.length + 1), after: only?.after ?? 0 }
        : undefined;
    };
    return {
      outage,
      refuses: (table) =>
        this.child.ledger().step >= 0 && outage()?.table === table && ++this.written > outage()!.after,
      changed: (change) => this.changed(setup, change),
      refused: (change) => this.record(setup, change, true),
      read: (table) => {
        this.note(name, table);
        this.tables.noteRead(table);
      },
      hasRow: (table, wanted) => this.tables.has(table, wanted),
      gap: (gap, seeds = []) => {
        const { step } = this.child.ledger();
        const rows = seeds.map(([table, row]) => ({ database: name, table, row }));
        if (step < 0) return;
        this.used.add(name);
        this.gaps.push({ ...gap, step, at: this.places.of(`${this.tool} ${gap.cause}`)[0], seeds: rows });
      },
      mistyped: (value, type) => {
        if (!isMadeUpId(value) || this.ids.has(value)) return;
        const digest = digestOf(value);
        const uuid = digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
        this.ids.set(value, type === 'uuid' ? uuid : String(10_000 + (parseInt(digest.slice(0, 6), 16) % 20_000)));
        this.isStale = true;
      },
      isMadeUpNumber: (text) => /^\d+$/.test(text) && [...this.ids.values()].includes(text),
      startAgain: () => void (this.isStale = true),
      isStale: () => this.isStale,
      callers: () => this.places.now(),
      cached: (key, make) => cached(this.child, key, make),
      require: (specifier) => {
        const finish = this.child.guards.importing();
        try {
          return createRequire(resolve(spec.dir, spec.agent.module ?? 'contract'))(specifier) as Namespace;
        } catch {
          return undefined;
        } finally {
          finish();
        }
      },
    };
  }
}
