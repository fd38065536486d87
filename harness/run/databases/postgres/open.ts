import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Extensions, PGlite } from '@electric-sql/pglite';
import type { EngineSetup } from '../../../model/database.js';
import type { Host } from '../shared/kind.js';
import { checkApplied, schemaStatements } from '../shared/schema-statements.js';
import { Postgres } from './database.js';
import { postgres as kind } from './index.js';
import { SUPABASE, SUPPORT } from './support.js';

/** Fewer than these are run in about the time that it takes to save what they made. */
const MANY_STATEMENTS = 300;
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

/** Starts PGlite, with a project's tables. */
export async function open(setup: EngineSetup, host: Host): Promise<Postgres> {
  // Optimising all of Postgres costs a second and 100 MB, which a check does not earn back.
  setFlagsFromString('--liftoff-only');
  const statements = await schemaStatements(setup, host);
  const require = createRequire(join(setup.packages['@electric-sql/pglite']!, 'package.json'));
  const { PGlite } = require('@electric-sql/pglite') as typeof import('@electric-sql/pglite');
  const startParams = [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const options = { startParams, extensions: extensionsFor(statements, require) };
  const engine = [kind.needs, SETTINGS, SUPPORT, SUPABASE];

  const kept = async (key: unknown[], make: () => Promise<PGlite>): Promise<PGlite> => {
    let made: PGlite | undefined;
    const image = await host.cached(JSON.stringify(key), async () => {
      made = await make();
      return new Uint8Array(await (await made.dumpDataDir('gzip')).arrayBuffer());
    });
    return made ?? PGlite.create({ ...options, loadDataDir: new Blob([image], { type: 'application/x-gzip' }) });
  };
  const empty = (): Promise<PGlite> =>
    kept(engine, async () => {
      const made = await PGlite.create({ ...options, initDbStartParams: ['--wal-segsize=1'] });
      await made.exec(SUPPORT + SUPABASE);
      // The templates would be two thirds of what each check unpacks.
      await made.exec('update pg_database set datistemplate = false');
      for (const name of ['template0', 'template1']) await made.exec(`drop database ${name}`);
      return made;
    });
  const filled = async (): Promise<Postgres> => {
    const postgres = new Postgres(await empty(), host);
    const failure = postgres.apply(statements);
    checkApplied(setup, postgres.statements.catalog.keys(), failure);
    return postgres;
  };
  if (statements.length < MANY_STATEMENTS) return filled();
  const postgres = new Postgres(
    await kept([engine, statements, Date.now()], async () => (await filled()).pglite),
    host,
  );
  postgres.apply([]);
  return postgres;
}
