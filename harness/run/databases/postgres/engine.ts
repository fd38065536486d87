import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Extensions, PGlite } from '@electric-sql/pglite';
import type { EngineSetup } from '../../../model/database.js';
import { resourceAt } from '../../../notation/postgrest.js';
import { whileBusy } from '../../child/guards/clock.js';
import { PRISMA } from '../all.js';
import type { Host, StartEngine } from '../shared/kind.js';
import { checkApplied, schemaStatements } from '../shared/schema-statements.js';
import { Postgres } from './database.js';
import { SUPABASE, SUPPORT } from './support.js';
import type { Supabase } from './supabase.js';
import { speaksPostgres, Wire } from './wire.js';

const URL = 'postgres://postgres@postgres.example/postgres';
const SETTINGS = [
  'shared_buffers=8MB',
  'max_wal_size=8MB',
  'min_wal_size=2MB',
  'timezone=UTC',
  'log_min_messages=panic',
  'jit=off',
  'wal_level=minimal',
  'max_wal_senders=0',
];
/** Support has repeatable forms of the functions that these are mostly wanted for. */
const REPLACED = /^uuid.ossp$/;

/** The extensions that the statements ask for, and that come with PGlite. */
function extensionsFor(statements: string[], require: NodeJS.Require): Extensions {
  const names = statements.flatMap((each) => /^create extension (?:if not exists )?"?([\w-]+)/i.exec(each)?.[1] ?? []);
  const found = names
    .filter((name) => !REPLACED.test(name))
    .map((name) => {
      try {
        return require(`@electric-sql/pglite/contrib/${name}`) as Extensions;
      } catch {
        return {};
      }
    });
  return Object.assign({}, ...found) as Extensions;
}

async function open({ packages }: EngineSetup, statements: string[], host: Host): Promise<PGlite> {
  const file = packages['@electric-sql/pglite']!;
  const require = createRequire(file);
  const { PGlite } = require(file) as typeof import('@electric-sql/pglite');
  const startParams = [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const options = { startParams, extensions: extensionsFor(statements, require) };
  let made: PGlite | undefined;
  // Making an empty cluster takes four times as long as opening one.
  const image = await host.cached(
    `${statSync(join(file, '../pglite.wasm')).size} ${SETTINGS} ${SUPPORT} ${SUPABASE}`,
    async () => {
      made = await PGlite.create({ ...options, initDbStartParams: ['--wal-segsize=1'] });
      await made.exec(SUPPORT + SUPABASE);
      // The templates would be two thirds of what each check unpacks.
      await made.exec('update pg_database set datistemplate = false');
      for (const name of ['template0', 'template1']) await made.exec(`drop database ${name}`);
      return new Uint8Array(await (await made.dumpDataDir('gzip')).arrayBuffer());
    },
  );
  return made ?? PGlite.create({ ...options, loadDataDir: new Blob([image], { type: 'application/x-gzip' }) });
}

export const start: StartEngine = async (setup, host) => {
  // Optimising all of Postgres costs a second and 100 MB, which a check does not earn back.
  setFlagsFromString('--liftoff-only');
  const statements = await schemaStatements(setup, host);
  const postgres = new Postgres(await open(setup, statements, host), host);
  const failure = postgres.apply(statements);
  checkApplied(setup, postgres.statements.catalog.keys(), failure);
  const wire = new Wire(postgres, host);
  const prisma = setup.schema.prisma && (await (await import('./prisma.js')).prismaOnPostgres(setup, host, URL));
  const injected = await import('./injected.js');
  // supabase-js insists on one as it is made, and Node has none before version 22.
  Reflect.set(globalThis, 'WebSocket', Reflect.get(globalThis, 'WebSocket') ?? injected.IdleWebSocket);
  let supabase: Promise<Supabase> | undefined;
  let clients: ReturnType<typeof injected.clientsAt>;
  return {
    async reset(rows) {
      await (await supabase)?.finish();
      wire.reset();
      prisma?.reset();
      clients = injected.clientsAt(URL, setup, host);
      postgres.reset(rows);
    },
    amend: (...given) => postgres.amend(...given),
    inferred: () => postgres.statements.inferred.names,
    wire: { port: 5432, speaks: speaksPostgres, accept: (socket) => wire.accept(socket) },
    answer(request) {
      if (!resourceAt(request.url.pathname)) return undefined;
      supabase ??= import('./supabase.js').then(({ Supabase }) => new Supabase(postgres, host));
      return whileBusy(supabase.then((server) => server.answer(request)));
    },
    module: (specifier) => (specifier === PRISMA ? prisma?.module() : undefined),
    clientWith: (name, member) => prisma?.clientWith(name, member) ?? clients(name, member),
    setting: (words) =>
      /\b(database|postgres\w*|pg|db|direct)( \w+)? (ur[li]|string)\b/.test(words) && !/mongo|redis|turso/.test(words)
        ? URL
        : undefined,
  };
};
