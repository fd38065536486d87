import { PrismaPg } from '@prisma/adapter-pg';
import { resourceAt } from '../../../notation/postgrest.js';
import { whileBusy } from '../../child/guards/clock.js';
import { PRISMA } from '../all.js';
import type { StartEngine } from '../shared/kind.js';
import { Prisma } from '../shared/prisma/client.js';
import { clientsAt, IdleWebSocket } from './injected.js';
import { open } from './open.js';
import type { Supabase } from './supabase.js';
import { speaksPostgres, Wire } from './wire.js';

const URL = 'postgres://postgres@postgres.example/postgres';

export const start: StartEngine = async (setup, host) => {
  const postgres = await open(setup, host);
  const wire = new Wire(postgres, host);
  const prisma = setup.schema.prisma && (await Prisma.load(setup, host, () => new PrismaPg({ connectionString: URL })));
  // supabase-js insists on one as it is made, and Node has none before version 22.
  Reflect.set(globalThis, 'WebSocket', Reflect.get(globalThis, 'WebSocket') ?? IdleWebSocket);
  let supabase: Promise<Supabase> | undefined;
  let clients: ReturnType<typeof clientsAt>;
  return {
    async reset(rows) {
      await (await supabase)?.finish();
      wire.reset();
      prisma?.reset();
      clients = clientsAt(URL, setup, host);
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
