import { isCredential } from '../../guess/credential.js';
import { merged } from '../../json/combine.js';
import { isObject } from '../../json/values.js';
import type { Reply } from '../../model/contract.js';
import type { Json, JsonObject } from '../../model/json.js';
import { resourceAt } from '../../notation/postgrest.js';
import { matchesTarget } from '../../notation/target.js';
import { Fault, raise } from './fault.js';
import type { Outgoing } from './guards/requests.js';

const NOT_FOUND: Reply = { status: 404, json: { error: 'Not found' } };

const OPERATOR = /^(not|neq|gte?|lte?|i?like|i?match|in|is|cs|cd|ov|\w*fts)\./;

/** A parameter that picks no rows. */
const isSetting = (name: string): boolean => /^(select|fields|columns)$/.test(name) || isCredential(name);

/** The part of a request that would change the answer, and that this table would not heed. */
function unmodelled({ url, headers }: Outgoing, rows: JsonObject[]): string | undefined {
  const isFilter = (name: string, value: string): boolean =>
    !OPERATOR.test(value) && (value.startsWith('eq.') || rows.some((row) => Object.hasOwn(row, name)));
  const parameter = [...url.searchParams].find(([name, value]) =>
    /^(select|fields)$/.test(name)
      ? !/^[\w\s,*]*$/.test(value)
      : !isSetting(name) && rows.length > 0 && !isFilter(name, value),
  );
  const header = Object.entries(headers).find(
    ([name, value]) =>
      (/^(prefer|range|if-(none-)?match)$/.test(name) && value !== '') ||
      (name === 'accept' && /pgrst|csv/.test(value)),
  );
  return parameter ? `the parameter ${parameter[0]}` : header && `the header ${header[0]}`;
}

/** A row with only the columns that a query such as `select=surname,port` asks for. */
function selected(row: JsonObject, url: URL): JsonObject {
  const columns = (url.searchParams.get('select') ?? url.searchParams.get('fields'))?.split(',');
  if (!columns || columns.includes('*')) return row;
  return Object.fromEntries(Object.entries(row).filter(([name]) => columns.some((column) => column.trim() === name)));
}

/** The rows that a query names, as `call=CA1` or `call=eq.CA1`. */
function matching(rows: JsonObject[], url: URL): JsonObject[] {
  const filters = [...url.searchParams].filter(([name]) => !isSetting(name));
  return rows.filter((row) => filters.every(([name, value]) => String(row[name]) === value.replace(/^eq\./, '')));
}

/** What the backend entries with `remembers` were sent in one run. */
export class Rows {
  private readonly records = new Map<string, Json>();
  private readonly tables = new Map<string, JsonObject[]>();

  answer(entry: string, stub: Reply, request: Outgoing, body: Json): Reply {
    const { method, url } = request;
    if ((stub.status ?? 200) >= 400) return stub;
    const address = `${url.origin}${url.pathname}`.replace(/\/$/, '');
    if (typeof stub.remembers === 'string') return this.inUpdated(stub, method, address, body);
    const json = Array.isArray(stub.json)
      ? this.inTable(entry, stub.json, request, address, body)
      : this.inRecord(stub.json, method, address, url, body);
    // The reply says what the write did to its record. A POST to a table makes a new one.
    const isNewRow = Array.isArray(stub.json) && method === 'POST';
    const remembers = isNewRow || (method === 'PUT' ? 'replace' : 'merge');
    // PostgREST says nothing of a write, unless a header asks it to.
    if (resourceAt(url.pathname) && method !== 'GET') return { status: method === 'POST' ? 201 : 204, remembers };
    return json === undefined ? NOT_FOUND : { ...stub, remembers, json: structuredClone(json) };
  }

  /** A write gets the stub's own reply, and a read gets that with what the writes have made of the record. */
  private inUpdated(stub: Reply, method: string, address: string, body: Json): Reply {
    const before = this.records.get(address);
    if (method === 'GET' || method === 'HEAD')
      return before === undefined ? stub : { ...stub, json: { ...Object(stub.json), ...Object(before) } };
    this.records.set(address, stub.remembers === 'merge' ? merged(before ?? stub.json ?? {}, body) : body);
    return stub;
  }

  /** One record for each address. */
  private inRecord(first: Json | undefined, method: string, address: string, url: URL, body: Json): Json | undefined {
    const before = this.records.has(address) ? this.records.get(address) : first;
    if (method === 'GET' || method === 'HEAD') return isObject(before) ? selected(before, url) : (before ?? undefined);
    const written = method !== 'PUT' && isObject(before) && isObject(body) ? { ...before, ...body } : body;
    this.records.set(address, method === 'DELETE' ? null : written);
    return this.records.get(address) ?? {};
  }

  /** A list of rows at an address, and each row under it by its id. */
  private inTable(entry: string, first: Json[], request: Outgoing, address: string, body: Json): Json | undefined {
    const { method, url } = request;
    const parent = address.slice(0, address.lastIndexOf('/'));
    const isRow =
      parent.length > url.origin.length && matchesTarget(entry.replace(/\/?\*$/, ''), `${method} ${parent}`);
    const [table, id] = isRow ? [parent, address.slice(parent.length + 1)] : [address];
    const rows = this.tables.get(table) ?? structuredClone(first).filter(isObject);
    this.tables.set(table, rows);
    const unheeded = unmodelled(request, rows);
    if (unheeded) {
      const fix = resourceAt(url.pathname)
        ? 'Install @electric-sql/pglite, and Postgres answers it.'
        : 'Give that request a stub of its own, without `remembers`.';
      throw raise(
        new Fault('request-unmodelled', `sent ${unheeded} to '${entry}', which \`remembers\` does not model. ${fix}`),
      );
    }
    const isNamed = (row: JsonObject): boolean => [String(row.id), encodeURIComponent(String(row.id))].includes(id!);
    let found = isRow ? rows.filter(isNamed) : matching(rows, url);
    const given = [body].flat().filter(isObject);
    if (method === 'DELETE') {
      this.tables.set(
        table,
        rows.filter((row) => !found.includes(row)),
      );
    } else if ((method === 'POST' && !isRow) || (['POST', 'PUT'].includes(method) && found.length === 0)) {
      // A row whose id is taken is an update, as in an upsert.
      found = given.map((sent) => {
        const known = rows.find((row) => sent.id !== undefined && row.id === sent.id);
        return known ? Object.assign(known, sent) : rows[rows.push({ id: id ?? rows.length + 1, ...sent }) - 1]!;
      });
      return Array.isArray(body) ? found : (found[0] ?? {});
    } else if (method !== 'GET' && method !== 'HEAD') {
      for (const row of found) {
        if (method === 'PUT') for (const name of Object.keys(row)) if (name !== 'id') delete row[name];
        Object.assign(row, given[0]);
      }
    }
    const shown = found.map((row) => selected(row, url));
    return isRow ? shown[0] : shown;
  }
}
