import type { Database } from '@sqlite.org/sqlite-wasm';
import { escapeRegExp } from '../../../text/patterns.js';
import type { Catalog } from '../shared/seeds.js';

const COLUMNS = `
select t.name as owner, s.sql, c.name, c.type, c."notnull" and c.dflt_value is null and c.hidden = 0 as needed, c.pk,
  exists (select 1 from pragma_index_list(t.name) i where i."unique"
    and (select group_concat(name) from pragma_index_info(i.name)) = c.name) as alone,
  k."table" as parent, coalesce(k."to", (select name from pragma_table_info(k."table") where pk = 1)) as key
from pragma_table_list t join sqlite_schema s on s.name = t.name join pragma_table_xinfo(t.name) c
  left join pragma_foreign_key_list(t.name) k on k."from" = c.name
where t.type = 'table' and t.schema = 'main' and t.name not like 'sqlite\\_%' escape '\\'
group by t.name, c.cid order by t.name, c.cid`;

type Row = Record<'owner' | 'sql' | 'name' | 'type' | 'parent' | 'key', string> &
  Record<'needed' | 'pk' | 'alone', number>;

export function catalogOf(db: Database): Catalog {
  const catalog: Catalog = new Map();
  for (const { owner, sql, name, type, needed, pk, alone, parent, key } of db.selectObjects(COLUMNS) as Row[]) {
    const isGenerated = pk > 0 && /^integer$/i.test(type);
    (catalog.get(owner) ?? catalog.set(owner, []).get(owner)!).push({
      ...{ name, type, isRequired: needed > 0 && !isGenerated, isKey: pk > 0, isUnique: alone > 0 },
      refers: parent ? { table: parent, column: key } : undefined,
      allowed: new RegExp(`\\b${escapeRegExp(name)}\\W?\\s+in\\s*\\(\\s*'([^']+)'`, 'i').exec(sql)?.[1],
    });
  }
  return catalog;
}
