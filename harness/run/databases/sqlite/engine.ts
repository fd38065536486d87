import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { basename } from 'node:path';
import load from '@sqlite.org/sqlite-wasm';
import { namesADatabase } from '../../../guess/database.js';
import type { Namespace } from '../../../model/framework.js';
import { patch } from '../../child/guards/patch.js';
import { PRISMA } from '../all.js';
import { drizzleOver, isDrizzle } from '../shared/drizzle.js';
import type { StartEngine } from '../shared/kind.js';
import { Prisma } from '../shared/prisma/client.js';
import { checkApplied, schemaStatements } from '../shared/schema-statements.js';
import { betterSqlite3 } from './clients/better-sqlite3.js';
import { bunSqlite } from './clients/bun.js';
import { d1 } from './clients/d1.js';
import { nodeSqlite } from './clients/node.js';
import { prismaAdapter } from './clients/prisma.js';
import { Sqlite } from './database.js';

/** The entry files of the native drivers, which packages such as Drizzle import for themselves. */
const DRIVER = /[\\/]node_modules[\\/](better-sqlite3|libsql)[\\/](lib[\\/])?index\.js$/;
const URL = 'file:agent.db';

/** A file's bytes, marked as having no write-ahead log, which a database in memory cannot have. */
function imageOf(file: string): Uint8Array {
  const bytes = readFileSync(file);
  if (bytes.toString('latin1', 0, 15) !== 'SQLite format 3')
    throw new Error(`${basename(file)} is not a SQLite database.`);
  return new Uint8Array(bytes.fill(1, 18, 20));
}

export const start: StartEngine = async (setup, host) => {
  const sqlite = new Sqlite(await load(), host);
  const { image, prisma: hasPrisma } = setup.schema;
  const failure = sqlite.apply(await schemaStatements(setup, host), image ? imageOf(image) : undefined);
  checkApplied(setup, sqlite.statements.catalog.keys(), failure);
  const prisma = hasPrisma && (await Prisma.load(setup, host, () => prismaAdapter(sqlite)));
  const modules = {
    'better-sqlite3': betterSqlite3(sqlite),
    libsql: betterSqlite3(sqlite, true),
    'node:sqlite': nodeSqlite(sqlite),
    'bun:sqlite': bunSqlite(sqlite),
  } as Record<string, Namespace>;
  patch(
    Module.prototype,
    'load',
    (original) =>
      function (...args) {
        const driver = DRIVER.exec(String(args[0]))?.[1];
        return driver
          ? void Object.assign(this as object, { exports: modules[driver], loaded: true })
          : original.apply(this, args);
      },
  );
  /** Turso's client takes a file as it does a server. */
  const libsql = (): Namespace | undefined => {
    const real = host.require('@libsql/client/sqlite3') as { createClient(config: object): object } | undefined;
    return (
      real && { ...real, createClient: ({ intMode }: { intMode?: string }) => real.createClient({ url: URL, intMode }) }
    );
  };
  const { isBound: isWorker } = setup;
  const better = (): object => Reflect.construct(modules['better-sqlite3'] as never, []) as object;
  const drizzled = (): object | undefined => {
    const turso = (libsql()?.createClient as ((config: object) => object) | undefined)?.({});
    if (isWorker) return drizzleOver(setup, host, 'd1', d1(sqlite));
    return turso ? drizzleOver(setup, host, 'libsql', turso) : drizzleOver(setup, host, 'better-sqlite3', better());
  };
  return {
    reset(rows) {
      prisma?.reset();
      sqlite.reset(rows);
    },
    amend: (...given) => sqlite.amend(...given),
    inferred: () => sqlite.statements.inferred.names,
    module: (specifier) =>
      specifier === PRISMA ? prisma?.module() : /^@libsql\/client\b/.test(specifier) ? libsql() : modules[specifier],
    clientWith(name, member) {
      const own = prisma?.clientWith(name, member);
      if (isDrizzle(setup, name, member)) return drizzled();
      if (own || !(namesADatabase(name) || isWorker) || !/^(prepare|batch|exec|pragma)$/.test(member)) return own;
      return isWorker ? d1(sqlite) : better();
    },
    setting: (words) =>
      /\b(database|db|turso|libsql|sqlite)( \w+)? ur[li]$/.test(words) && !/mongo|redis|sync/.test(words)
        ? URL
        : undefined,
  };
};
