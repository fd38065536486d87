import type { Json, JsonObject } from './json.js';
import type { Place } from './scan.js';

export type DatabaseName = 'postgres' | 'sqlite' | 'mongodb' | 'redis';

/** The rows of each table or collection. For Redis, the value of each key. */
export type Rows = Record<string, Json>;

export interface Database {
  /** Prisma, Drizzle, SQL or SQLite files, or folders of SQL. Those of the project, unless given. */
  schema?: string | readonly string[];
  /** What is there when a run starts. */
  rows?: Rows;
}

export type ByDatabase<T> = Partial<Record<DatabaseName, T>>;

/** What says which tables a database has. */
export interface Schema {
  /** From the project's root. */
  files: string[];
  /** The contract names them, so they must make a table. */
  isNamed?: boolean;
  statements: string[];
  /** `output` is the absolute folder of the generated client. */
  prisma?: { text: string; output?: string };
  /** The modules that define the tables, as one CommonJS text. */
  drizzle?: string;
  /** How Drizzle names a column after its field. */
  casing?: string;
  /** The absolute path of a SQLite file to start from. */
  image?: string;
}

/** A database whose engine is installed. */
export interface EngineSetup {
  name: DatabaseName;
  schema: Schema;
  rows: Rows;
  /** The folder of each optional package that it loads. */
  packages: Record<string, string>;
  /** The platform gives the code its client, as Cloudflare does a Worker. */
  isBound?: boolean;
  /** The contract does not name it. It only answers the stubs that remember at a PostgREST address. */
  isForStubs?: true;
}

/** What a write did to one row. */
export interface RowChange {
  action: 'insert' | 'update' | 'delete';
  /** Tells the row from the others of its table. */
  key: string;
  whole: JsonObject;
  /** The columns by which another record can refer to it, or to one that it belongs to. */
  links: string[];
}

/** A statement that came to nothing, perhaps only because the schema or the rows are not those of production. */
export interface Gap {
  step: number;
  /** A clause, such as "its update of tickets matched no row". */
  cause: string;
  at?: Place;
  /** `lookup` and `update` found no row. `failure` was an error, or rested on a column that is not known. */
  kind: 'lookup' | 'update' | 'failure';
  /** The rows that would let it work. */
  seeds: { database: DatabaseName; table: string; row: JsonObject }[];
}
