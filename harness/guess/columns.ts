// Which column a tool reads where it likely means another.
import type { ColumnSite, Scan } from '../model/scan.js';
import { columnSites } from '../notation/columns.js';
import { ANY_TABLE } from '../notation/sql-columns.js';
import { phraseOf, wordsOf } from '../text/words.js';
import { likeness } from './likely.js';

/** Whether a database usually fills the column itself. */
const hasADefault = (column: string): boolean =>
  /^(id|uuid|rowid|status|state|version|timestamp|(created|updated|inserted|modified)( \w+)?|(is|has) .*)$/.test(
    phraseOf(column),
  );

/** A name under which a model and its table are the same, as `CallLog` and `call_logs` are. */
export const tableKey = (table: string): string =>
  wordsOf(table)
    .join('')
    .replace(/(ies|y|[es]+)$/, '');

const SAYS_NOTHING = /^(customer|caller|client|contact|number|num|no|full|text|value)$/;

/** The words that say which fact a column holds. */
function factOf(table: string, column: string): string {
  const phrase = phraseOf(column)
    .replace(/\be ?mail( address)?\b/, 'email')
    .replace(/\b(telephone|tel)\b/, 'phone');
  const words = phrase.split(' ').filter((word) => !SAYS_NOTHING.test(word) && tableKey(word) !== tableKey(table));
  return words.join('');
}

/**
 * Whether two columns of a table are likely meant for one fact. A shared word is not enough, since `first_name` and
 * `last_name`, or `email` and `email_verified`, rightly stand side by side.
 */
export function resembles(table: string, a: string, b: string): boolean {
  if (wordsOf(a).join('') === wordsOf(b).join('')) return true;
  const [first, second] = [factOf(table, a), factOf(table, b)];
  if (first === second) return first !== '' && first !== 'id';
  const longest = Math.max(first.length, second.length);
  const isOneLetterOff = likeness(first, second) >= 2 - 1 / longest;
  return longest > 5 && first.length !== second.length && isOneLetterOff && !/\d/.test(first + second);
}

export interface Mismatch {
  tool: string;
  read: ColumnSite;
  /** A write of the column that was likely meant. */
  meant: ColumnSite;
}

/** Each read by a tool of a column that no code writes, where a resembling column is written and never read. */
export function mismatchedColumns(scan: Pick<Scan, 'tools' | 'outsideTables'>): Mismatch[] {
  const byTable = (sites: ColumnSite[]): ((table: string) => ColumnSite[]) => {
    const groups = new Map<string, ColumnSite[]>();
    for (const site of sites) {
      const key = site.table === ANY_TABLE ? ANY_TABLE : tableKey(site.table);
      (groups.get(key) ?? groups.set(key, []).get(key)!).push(site);
    }
    return (table) => [...(groups.get(tableKey(table)) ?? []), ...(groups.get(ANY_TABLE) ?? [])];
  };
  const [writesTo, readsOf] = [byTable(columnSites(scan, 'writes')), byTable(columnSites(scan, 'reads'))];
  // SQL takes a name without quotes in any case.
  const includes = (sites: ColumnSite[], name: string): boolean =>
    sites.some(({ column }) => column?.toLowerCase() === name.toLowerCase());
  return scan.tools.flatMap(({ name, tables }) =>
    (tables?.reads ?? []).flatMap((read) => {
      const { table, column } = read;
      if (column === null || hasADefault(column)) return [];
      const writes = writesTo(table);
      if (includes(writes, column) || writes.some((write) => write.column === null)) return [];
      const meant = writes.find(
        (write) =>
          write.table === table &&
          !write.isFixed &&
          resembles(table, column, write.column!) &&
          !includes(readsOf(table), write.column!),
      );
      return meant ? { tool: name, read, meant } : [];
    }),
  );
}
