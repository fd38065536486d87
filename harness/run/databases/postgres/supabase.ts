// Answers supabase-js with Supabase's own embedded server, on the shared session.
import { App } from '@supabase/lite';
import { PgliteConnection } from '@supabase/lite/pglite';
import { isObject, unwrap } from '../../../json/values.js';
import type { Reply } from '../../../model/contract.js';
import type { Json } from '../../../model/json.js';
import { resourceAt } from '../../../notation/postgrest.js';
import { quoteName, withValues } from '../../../notation/sql.js';
import type { Outgoing } from '../../child/guards/requests.js';
import type { Host } from '../shared/kind.js';
import type { Postgres } from './database.js';

const iso = (text: string): string => text.replace(' ', 'T').replace(/([+-]\d\d)$/, '$1:00');
/** By type id, as PostgREST gives them: bigints and numerics as numbers, and dates and times as ISO text. */
const PARSERS = { 20: Number, 1700: Number, 1082: String, 1083: String, 1114: iso, 1184: iso };
const OPTIONS = /^(select|order|limit|offset|columns|on_conflict|(not\.)?(and|or))$/;
/** Without these, every request has the rights of the service role. */
const CREDENTIALS = /^(authorization|apikey)$/;

/** The columns that a `select` names, and the same for each table that it embeds. */
function selectedIn(select: string): { columns: string[]; embeds: [table: string, select: string][] } {
  const embeds: [string, string][] = [];
  let [flat, inner, depth] = ['', '', 0];
  for (const char of select) {
    if (char === ')' && --depth === 0) {
      const name = /(\w+)(?:!\w+)*$/.exec(flat)?.[1];
      if (name && inner !== '') embeds.push([name, inner]);
      [flat, inner] = [flat.replace(/[^,]*$/, ''), ''];
    } else if (depth > 0) inner += char;
    else if (char !== '(') flat += char;
    if (char === '(') depth++;
  }
  const columns = flat.split(',').flatMap((item) => /^(?:\w+:(?!:))?(\w+)/.exec(item)?.[1] ?? []);
  return { columns: columns.filter((name) => name !== 'count'), embeds };
}

export class Supabase {
  private app: { version: number; server: App } | undefined;
  private turn: Promise<unknown> = Promise.resolve();
  private failure: { code: string; message: string } | undefined;

  constructor(
    private readonly postgres: Postgres,
    private readonly host: Host,
  ) {}

  /** Requests take turns, as a function's has a transaction. */
  answer(request: Outgoing): Promise<Reply> {
    const reply = this.turn.then(() => this.serve(request));
    this.turn = reply.catch(() => {});
    return reply;
  }

  /** A run may end with a request under way. */
  async finish(): Promise<void> {
    await this.turn;
  }

  private async serve({ method, url, headers, body }: Outgoing): Promise<Reply> {
    const { postgres, host } = this;
    const table = resourceAt(url.pathname)!;
    if (!table.startsWith('rpc/')) this.follow(table, url.searchParams, unwrap(body));
    if (postgres.statements.inferred.isBehind) host.startAgain();
    const own = Object.entries(headers).filter(([name]) => !CREDENTIALS.test(name));
    const address = `http://localhost${url.pathname.slice(url.pathname.indexOf('/rest/v1/'))}${url.search}`;
    this.failure = undefined;
    const response = await this.server().fetch(new Request(address, { method, headers: own, body: body || undefined }));
    const text = await response.text();
    postgres.commit();
    const { code, message } = (response.ok ? {} : Object(unwrap(text))) as { code?: string; message?: string };
    if (message && !this.failure && code !== 'PGRST116' && !host.isStale())
      postgres.statements.refusedBy(message, /the '(\w+)' column/.exec(message)?.[1], [table]);
    // It gives 500 and a code of its own for an error that a function raises.
    if (code === 'SUP' && this.failure) {
      const { code: state, message: cause } = this.failure as { code: string; message: string };
      return {
        status: state.startsWith('53') ? 503 : 400,
        json: { code: state, details: null, hint: null, message: cause },
      };
    }
    const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      ...(isJson ? { json: JSON.parse(text) } : { text }),
    };
  }

  /** Gives a table that no schema describes the columns and the keys that a request takes for granted. */
  private follow(table: string, query: URLSearchParams, body: Json): void {
    const { statements } = this.postgres;
    const { inferred } = statements;
    const isInferred = (name: string): boolean =>
      inferred.has(name) || (statements.isInferred(name) && statements.isNew(name) && !this.isView(name));
    const select = (name: string, list: string): void => {
      const { columns, embeds } = selectedIn(list);
      if (!isInferred(name)) return;
      inferred.read(name, columns);
      for (const [other, inner] of embeds) {
        select(other, inner);
        const keyFor = (parent: string): string => `${parent.replace(/ies$/, 'y').replace(/s$/, '')}_id`;
        const [child, parent] = inferred.writtenIn(other).includes(keyFor(name)) ? [other, name] : [name, other];
        inferred.relate(child, keyFor(parent), parent);
      }
    };
    if (!isInferred(table)) return;
    select(table, query.get('select') ?? '');
    for (const row of [body].flat().filter(isObject)) inferred.write(table, row);
    const filters = [...query].filter(([name]) => !OPTIONS.test(name) && !name.includes('.'));
    const listed = ['order', 'or', 'and'].flatMap((name) => query.get(name)?.match(/(?<=^|[,(])\w+(?=\.|,|$)/g) ?? []);
    const wanted = Object.fromEntries(filters.map(([name, test]) => [name, test.replace(/^\w+\./, '')]));
    inferred.read(table, [...listed, ...filters.flatMap(([name]) => /^\w+/.exec(name) ?? [])], {
      id: wanted.id ?? null,
    });
    if (query.has('on_conflict')) statements.keepUnique(table, query.get('on_conflict')!.split(/\s*,\s*/));
  }

  private isView(name: string): boolean {
    return this.postgres.run(`select to_regclass('${quoteName(name)}') is not null`) === 't';
  }

  private server(): App {
    const { version } = this.postgres;
    if (this.app?.version !== version) {
      // The build gives it, for PGlite, a class that takes the session from these options.
      const pgliteOptions = { session: { query: (sql: string, values: Json[] = []) => this.query(sql, values) } };
      const connection = new PgliteConnection({ pgliteOptions } as object);
      const server = new App({ connection, auth: { enabled: false }, options: { server: { disableStudio: true } } });
      this.app = { version, server: server as unknown as App };
    }
    return this.app.server;
  }

  private async query(sql: string, values: Json[]): Promise<unknown> {
    const { postgres } = this;
    // Listing every zone takes as long as all the rest of reading the schema.
    if (sql.includes('pg_timezone_names')) return { rows: [{ name: 'UTC' }] };
    const isOwn = /pg_catalog|information_schema|\bpg_\w+|set_config/.test(sql);
    try {
      const onNotice = (notice: { code?: string; message?: string }): void => void postgres.noticed(notice);
      const result = await postgres.pglite.query(sql, values, { parsers: PARSERS, onNotice });
      if (!isOwn) postgres.statements.ran(withValues(sql, values), result.affectedRows || result.rows.length);
      return result;
    } catch (error) {
      this.failure = error as { code: string; message: string };
      postgres.failed(withValues(sql, values), this.failure);
      throw error;
    }
  }
}
