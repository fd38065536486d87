// Real clients for a handler that is given one, where the code that would make it does not run.
import { PostgrestClient } from '@supabase/postgrest-js';
import pg from 'pg';
import { namesADatabase } from '../../../guess/database.js';
import type { EngineSetup } from '../../../model/database.js';
import { addressAt, refuseConnection } from '../../child/guards/connections.js';
import { drizzleOver, isDrizzle } from '../shared/drizzle.js';
import type { Engine, Host } from '../shared/kind.js';

/** A socket that never opens, as nothing listens to a database's changes in a run. */
export class IdleWebSocket extends EventTarget {
  readonly readyState = 0;

  constructor(private readonly url: string) {
    super();
  }

  send(): never {
    throw refuseConnection(addressAt(new URL(this.url)));
  }

  close(): void {}
}

/** Gives the client of one run that has this member. */
export function clientsAt(connectionString: string, setup: EngineSetup, host: Host): NonNullable<Engine['clientWith']> {
  let made: pg.Pool | undefined;
  const pool = (): pg.Pool => (made ??= new pg.Pool({ connectionString }));
  return (name, member) => {
    if (isDrizzle(setup, name, member)) {
      const postgres = host.require('postgres') as unknown as ((url: string) => object) | undefined;
      return (
        drizzleOver(setup, host, 'node-postgres', pool()) ??
        (postgres && drizzleOver(setup, host, 'postgres-js', postgres(connectionString)))
      );
    }
    const isSupabase = /\b(supabase|sb|admin|client)\b/.test(name) || namesADatabase(name);
    if (isSupabase && /^(from|rpc)$/.test(member)) return new PostgrestClient('https://supabase.example/rest/v1');
    const isPool = /\b(pool|pg|postgres)\b/.test(name) || (namesADatabase(name) && member === 'query');
    return isPool && /^(query|connect)$/.test(member) ? pool() : undefined;
  };
}
