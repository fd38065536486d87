import type { Duplex } from 'node:stream';
import type { Reply } from '../../../model/contract.js';
import type { DatabaseName, EngineSetup, Gap, Rows, Schema } from '../../../model/database.js';
import type { Namespace } from '../../../model/framework.js';
import type { Json, JsonObject } from '../../../model/json.js';
import type { Place } from '../../../model/scan.js';
import type { Outgoing } from '../../child/guards/requests.js';

/** What is known of a database without starting it. */
export interface DatabaseKind {
  name: DatabaseName;
  /** The packages that speak to it. A project that has one uses it, and they run for real. */
  drivers: string[];
  /** The packages that speak through a driver, and so run for real too. */
  libraries: string[];
  /** The specifiers that the engine itself supplies, whatever is installed. */
  supplies?: RegExp;
  /** The optional packages that its engine is in, each with the version to install. */
  needs: Record<string, string>;
  /** How a SQL database is named in a Prisma schema, and the function that defines a Drizzle table. */
  dialect?: { prisma: RegExp; drizzle: string };
  /** Whether a project's platform gives it a client, so that it needs no driver. */
  isBoundIn?(root: string): boolean;
}

/** One row, before and after a write. */
export interface Change {
  table: string;
  before?: JsonObject;
  after?: JsonObject;
  /** The columns that tell it from the others. With none, all of them do. */
  keyColumns: string[];
  /** Its unique and foreign keys. */
  linkColumns: string[];
  /** The lines that made the write, if they are no longer running. */
  callers?: Place[];
}

/** What a run offers an engine. */
export interface Host {
  /** Call this once a write is committed. */
  changed(change: Change): void;
  /** The table whose writes this run is to refuse, once so many have been taken. */
  outage(): { table: string; after: number } | undefined;
  /** Counts a write, and says whether it is to be refused. For an engine that cannot count them itself. */
  refuses(table: string): boolean;
  refused(change: Change): void;
  read(table: string): void;
  hasRow(table: string, wanted?: JsonObject): boolean;
  gap(gap: Pick<Gap, 'kind' | 'cause'>, seeds?: [table: string, row: JsonObject][]): void;
  /** An error has said that a value is not of a column's type. If the run made the value up, it starts again with one that is. */
  mistyped(value: string, type: 'uuid' | 'integer'): void;
  /** Whether a text is a number that the run made up for an id. */
  isMadeUpNumber(text: string): boolean;
  /** The engine has learnt something of the schema, so the run is to start again. */
  startAgain(): void;
  /** The run is to start again already, so what goes wrong in it means nothing. */
  isStale(): boolean;
  callers(): Place[];
  /** Bytes that are kept between checks, under a name that says all that they depend on. */
  cached(name: string, make: () => Promise<Uint8Array | string>): Promise<Buffer>;
  /** Imports a package as the agent's own module would, if it is installed. */
  require(specifier: string): Namespace | undefined;
}

/** A database that runs in the child. */
export interface Engine {
  /** Forgets the last run, and adds these rows. */
  reset(rows: Rows): void | Promise<void>;
  /** Sets one column of a row, and tells the host nothing of it. */
  amend(change: Change, column: string, value: Json): void;
  /** The tables that no schema describes. */
  inferred?(): string[];
  /** The port that it usually has, and whether a client's first bytes are in its protocol. */
  wire?: { port: number; speaks(first: Buffer): boolean; accept(socket: Duplex): void };
  /** The reply to a request, if that is for this database. */
  answer?(request: Outgoing): Promise<Reply> | undefined;
  /** What the agent gets for a package in this run, if that is not the package as it is. */
  module?(specifier: string, real: Namespace | undefined): Namespace | undefined;
  /** The real client that an injected one of this name must be, if it has this member. */
  clientWith?(name: string, member: string): object | undefined;
  /** A dummy value of an environment variable that leads to it. */
  setting?(words: string): string | undefined;
  /** Does what a server's start-up would have done, once the agent's modules are loaded. */
  connect?(): Promise<void>;
}

export type StartEngine = (setup: EngineSetup, host: Host) => Promise<Engine>;

export const NO_SCHEMA: Schema = { files: [], statements: [] };
