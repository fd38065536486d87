import type { Backend } from '../model/contract.js';
import type { Json } from '../model/json.js';

/** The table, or `rpc/` and the function, that a URL of Supabase's data API names. */
export function resourceAt(url: string): string | undefined {
  return /\/rest\/v1\/((?:rpc\/)?\w+)(?=[?*]|\/?$)/.exec(url)?.[1];
}

/** The stubs that remember the rows of a table at such a URL. */
export function tableStubs(backend: Backend): { entry: string; table: string; rows: Json[] }[] {
  return Object.entries(backend).flatMap(([entry, { remembers, json, status = 200 }]) => {
    const table = resourceAt(entry);
    return table && remembers === true && status < 400 && Array.isArray(json) ? { entry, table, rows: json } : [];
  });
}
