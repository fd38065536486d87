import type { ScanResult } from '../../model/report.js';
import type { Scan, Site } from '../../model/scan.js';

/** A site that means a different field in each skill is still one site. */
function asWritten(sites: Site[]): Site[] {
  const spelt = sites.map(({ spelling, ...site }) => ({ ...site, key: spelling ?? site.key }));
  return [
    ...new Map(spelt.map((site) => [JSON.stringify([site.file, site.line, site.key, site.prefix]), site])).values(),
  ];
}

/** What the report of `scan` lists, for all the agents in a folder. */
export function scanResultOf(scans: Scan[]): ScanResult {
  const all = (sites: (scan: Scan) => Site[]): Site[] => asWritten(scans.flatMap(sites));
  const delegates = scans.flatMap((scan) => scan.delegates ?? []);
  // A folder has one scan of TypeScript and JavaScript, and no other lists tables.
  const tables = scans.find(({ outsideTables }) => outsideTables)?.outsideTables;
  return {
    tools: scans
      .flatMap(({ tools }) => tools)
      .map(({ name, file, line, writes, reads, tables }) => ({
        name,
        file,
        line,
        writes: asWritten(writes),
        reads: asWritten(reads),
        ...(tables && { tables }),
      })),
    routes: scans.flatMap(({ routes }) => routes),
    ...(delegates.length > 0 && { delegates }),
    unresolved: all(({ unresolved }) => unresolved),
    outside: {
      reads: all(({ outside }) => outside.reads),
      writes: all(({ outside }) => outside.writes),
      ...(tables && { tables }),
    },
  };
}
