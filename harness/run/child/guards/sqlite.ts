import { createRequire, isBuiltin } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Fault, raise } from '../fault.js';
import { addressAt, checkAddress } from './connections.js';
import type { Overlay } from './overlay.js';
import { patch, wrapped, type AnyFunction } from './patch.js';

type Members = Record<string, unknown>;

/** The drivers' native functions, by what they are given: a file to open, a file to copy to, or SQL. */
const OPENS = /^(Database(Sync)?$|databaseOpen)/;
const COPIES = /^backup$/i;
const RUNS_SQL = /^(database)?(exec|prepare)|^Statement$/i;
const RUNS_STATEMENT = /^(run|get|all)$/;
const WRITTEN_TABLE = /^\s*(?:(?:insert(?:\s+or\s+\w+)?|replace)\s+into|update)\s+\W?(\w+)/i;

const REMOTE = /^(?!file:)[a-z]+:\/\//;
const IN_MEMORY = /^(file:)?(:memory:)?(\?|$)|^file:.*[?&]mode=memory/;
/** Rows that are committed, and not yet in the main file, lie beside it. */
const JOURNALS = ['-wal', '-journal'];

const QUOTED = String.raw`'(?:[^']|'')*'|"(?:[^"]|"")*"`;
const COMMENT = String.raw`--[^\n]*(?:\n|$)|/\*(?:(?!\*/)[^])*\*/`;
/** A statement that names another file, with that name if it is one literal. Texts and comments match to be passed over. */
const OTHER_FILE = new RegExp(
  String.raw`((?:^|;)(?:\s|${COMMENT})*(?:attach\b(?:\s+database\b)?|vacuum\s+(?:\S+\s+)?into\b)\s*)((?:${QUOTED})(?=\s*(?:as\b|;|$)))?|${QUOTED}|${COMMENT}`,
  'gi',
);

const isName = (value: unknown): boolean => typeof value === 'string' || value instanceof URL || Buffer.isBuffer(value);

function checkRemotes(args: unknown[]): void {
  for (const text of args.flatMap((arg) => (arg?.constructor === Object ? Object.values(arg) : [arg]))) {
    if (typeof text === 'string' && REMOTE.test(text)) checkAddress(addressAt(new URL(text)));
  }
}

/** SQLite opens its files natively, past the guard on `node:fs`. Each run gets a copy of the real database instead. */
export class Sqlite {
  private readonly closers: (() => unknown)[] = [];
  private readonly drivers = new Set<{ cached?: { objects: object } }>();

  /** `onRow` is given each statement that writes, with its table and its values. It throws if that is to fail. */
  constructor(
    private readonly overlay: Overlay,
    private readonly onRow: (table: string, sql: string, values: unknown[]) => void,
  ) {}

  guardBuiltIn(): void {
    if (isBuiltin('node:sqlite')) this.guard(createRequire(import.meta.url)('node:sqlite') as object);
  }

  /** Guards a driver's native exports, which every library that is built on it goes through. */
  guard(driver: object): void {
    this.drivers.add(driver);
    const functions = Object.values(driver).filter((value) => typeof value === 'function');
    for (const owner of [driver, ...functions.flatMap(({ prototype }) => prototype ?? [])] as Members[]) {
      for (const name of Object.getOwnPropertyNames(owner)) {
        if (RUNS_STATEMENT.test(name)) this.watchRows(owner, name);
        if (![OPENS, COPIES, RUNS_SQL].some((kind) => kind.test(name))) continue;
        const value = wrapped(owner[name] as AnyFunction, (args, proceed) => {
          if (OPENS.test(name)) return this.open(driver as Members, args, proceed);
          if (/^exec$/.test(name)) this.noteRow(args[0], []);
          if (RUNS_SQL.test(name)) return proceed(args.map((arg) => this.sqlOnCopies(arg)));
          // The other texts are the names of schemas. A class takes them after the file, and a function before it.
          const at = name === 'Backup' ? args.findIndex(isName) : args.findLastIndex(isName);
          return proceed(at < 0 ? args : args.with(at, this.copyOf(args[at])));
        });
        Object.defineProperty(owner, name, { value });
      }
    }
  }

  /** An open file keeps its room on the disk after the overlay has removed it. */
  closeAll(): void {
    // The sqlite3 package would hand the next run a connection to this run's copy.
    for (const { cached } of this.drivers) if (cached) cached.objects = {};
    for (const close of this.closers.splice(0)) {
      try {
        close();
      } catch {
        // The agent closed it.
      }
    }
  }

  private watchRows(owner: Members, name: string): void {
    const note = this.noteRow.bind(this);
    patch(
      owner,
      name,
      (original) =>
        function (...args) {
          // Each driver has its own name for a statement's text.
          const { sourceSQL, source, sql } = this as Members;
          note(sourceSQL ?? source ?? sql, args);
          return original.apply(this, args);
        },
    );
  }

  private noteRow(sql: unknown, args: unknown[]): void {
    const table = typeof sql === 'string' ? WRITTEN_TABLE.exec(sql)?.[1] : undefined;
    if (table) this.onRow(table, sql as string, args.filter((arg) => typeof arg !== 'function').flat());
  }

  private open(driver: Members, args: unknown[], proceed: (args: unknown[]) => unknown): unknown {
    checkRemotes(args);
    const file = isName(args[0]) ? this.copyOf(args[0]) : args[0];
    const database = proceed([file, ...args.slice(1)]) as Members;
    const close = (driver.databaseClose ?? database.close) as AnyFunction;
    if (file !== args[0]) this.closers.push(() => close.call(database, () => {}));
    return database;
  }

  private copyOf(given: unknown): string {
    const name = String(given);
    if (IN_MEMORY.test(name) || REMOTE.test(name)) return name;
    const uri = name.startsWith('file:') ? new URL(name, pathToFileURL('./')) : undefined;
    const { overlay } = this;
    const copy = overlay.unguarded(() => {
      const scratchPath = overlay.forWriting(uri ? fileURLToPath(uri) : name);
      // A journal is copied only once. SQLite then deletes the copy, and the real journal must not show through again.
      for (const ending of JOURNALS) overlay.forRemoving(scratchPath + ending);
      return scratchPath;
    });
    return uri?.search ? pathToFileURL(copy).href + uri.search : copy;
  }

  private sqlOnCopies(sql: unknown): unknown {
    if (typeof sql !== 'string' || !/attach|vacuum/i.test(sql)) return sql;
    return sql.replace(OTHER_FILE, (whole, statement?: string, literal?: string) => {
      if (statement === undefined) return whole;
      if (literal === undefined) {
        const fix = 'Write the name into the statement, or swap the module in `mocks`.';
        throw raise(new Fault('write-refused', `gave SQLite a file whose name it computes, which was refused. ${fix}`));
      }
      const quote = literal[0]!;
      const copy = this.copyOf(literal.slice(1, -1).replaceAll(quote + quote, quote));
      return `${statement}'${copy.replaceAll("'", "''")}'`;
    });
  }
}
