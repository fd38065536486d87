import type { ts } from 'ts-morph';
import { unique } from '../../../json/lists.js';
import type { ColumnSite, Place, Tables } from '../../../model/scan.js';
import type { ColumnAccess } from '../machine.js';

/** The sites of some accesses, each once; `undefined` if there are none. */
export function tablesOf(accesses: ColumnAccess[], placeOf: (node: ts.Node) => Place): Tables | undefined {
  const places = new Map(unique(accesses.map(({ node }) => node)).map((node) => [node, placeOf(node)]));
  const sites = (wanted: ColumnAccess['kind']): ColumnSite[] => {
    const byIdentity = new Map<string, ColumnSite>();
    for (const { kind, table, column, node, isFixed } of accesses) {
      if (kind !== wanted) continue;
      const { file, line } = places.get(node)!;
      const identity = `${file}\0${line}\0${table}\0${column}`;
      // A site is fixed only if it is so for every caller.
      if (!isFixed) byIdentity.set(identity, { table, column, file, line });
      else if (!byIdentity.has(identity)) byIdentity.set(identity, { table, column, file, line, isFixed });
    }
    return [...byIdentity.values()];
  };
  return accesses.length > 0 ? { writes: sites('write'), reads: sites('read') } : undefined;
}

/** The sites outside tools. A statement that was prepared and never seen to run is among them, since some code may run it. */
export function tablesOutside(
  outside: ColumnAccess[],
  inTools: ColumnAccess[],
  placeOf: (node: ts.Node) => Place,
): Tables | undefined {
  const all = [...outside, ...inTools];
  const run = new Set(all.flatMap(({ isPrepared, node }) => (isPrepared ? [] : node)));
  const neverRun = all.filter(({ node }) => !run.has(node));
  return tablesOf([...outside.filter(({ isPrepared }) => !isPrepared), ...neverRun], placeOf);
}
