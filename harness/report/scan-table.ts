import { unique } from '../json/lists.js';
import type { ScanResult } from '../model/report.js';
import type { Site, Tables } from '../model/scan.js';
import { columnName } from '../notation/columns.js';
import { count } from '../text/messages.js';

interface Use extends Site {
  verb: string;
  by: string;
}

/** A table with more lines than this would push the findings off the screen, so it has one line for each key. */
const MOST_LINES = 20;

const OUTSIDE = '(outside any tool)';
const VERBS = { writes: 'written by', reads: 'read by' };

const titleOf = (key: string): string => key || '(the whole session)';

function blockOf(key: string, uses: Use[]): string {
  const width = Math.max(...uses.map(({ by }) => by.length));
  const rows = uses.map(({ verb, by, file, line }) => `  ${verb.padEnd(10)}  ${by.padEnd(width)}  ${file}:${line}`);
  return [titleOf(key), ...unique(rows)].join('\n');
}

/** The same on one line, which names a file again only when it changes. */
function lineOf(key: string, uses: Use[]): string {
  const parts = uses.map(({ verb, by, file, line }, at) => {
    const last = uses[at - 1];
    const place = `${file === last?.file ? '' : file}:${line}`;
    if (verb !== last?.verb) return `${last ? '; ' : ''}${verb} ${by} ${place}`;
    if (by !== last.by) return `, ${by} ${place}`;
    return file === last.file && line === last.line ? '' : ` ${place}`;
  });
  return `${titleOf(key)}  ${parts.join('')}`;
}

/** The uses of each column that a tool touches. A large app has many more, which say nothing about its agent. */
function columnUses({ tools, outside }: ScanResult): Use[] {
  const usesBy = (owners: { name: string; tables?: Tables }[]): Use[] =>
    (['writes', 'reads'] as const).flatMap((kind) =>
      owners.flatMap(({ name, tables }) =>
        (tables?.[kind] ?? []).map((site) => ({ ...site, key: columnName(site), verb: VERBS[kind], by: name })),
      ),
    );
  const touched = new Set(usesBy(tools).map(({ key }) => key));
  return usesBy([...tools, { name: OUTSIDE, ...outside }]).filter(({ key }) => touched.has(key));
}

/** Each key and column with its writers and readers, then what could not be resolved. */
export function formatScan(result: ScanResult): string[] {
  const { tools, outside, unresolved } = result;
  const owners = [...tools, { name: OUTSIDE, ...outside }];
  const uses: Use[] = [
    ...owners.flatMap(({ name, writes }) => writes.map((site) => ({ ...site, verb: VERBS.writes, by: name }))),
    ...owners.flatMap(({ name, reads }) => reads.map((site) => ({ ...site, verb: VERBS.reads, by: name }))),
  ];
  const onColumns = columnUses(result);
  const byKey = new Map<string, Use[]>();
  for (const use of [...uses, ...onColumns])
    if (use.key !== null) byKey.set(use.key, [...(byKey.get(use.key) ?? []), use]);
  const [saved, columns] = [uses, onColumns].map((some) => unique(some.flatMap(({ key }) => key ?? [])).sort()) as [
    string[],
    string[],
  ];
  const keys = unique([...saved, ...columns]);
  const isLong = keys.length + [...byKey.values()].flat().length > MOST_LINES;
  const blocks = isLong
    ? [keys.map((key) => lineOf(key, byKey.get(key)!)).join('\n')]
    : keys.map((key) => blockOf(key, byKey.get(key)!));
  const open = unique(unresolved.map(({ file, line, prefix }) => `  ${file}:${line}${prefix ? `  ${prefix}*` : ''}`));
  return [
    ...blocks,
    ...(open.length > 0 ? [['Unresolved: the source does not say which key is used here', ...open].join('\n')] : []),
    `${count(tools.length, 'tool')}, ${count(saved.length, 'key')}, ${columns.length > 0 ? `${count(columns.length, 'column')}, ` : ''}${open.length} unresolved.`,
  ];
}

/** What a scan looked at, and what it cannot know. */
export function scanLimits({ tools, routes, outside }: ScanResult): string {
  const files = unique([...tools, ...routes].map(({ file }) => file));
  const seen = [tools.length > 0 && count(tools.length, 'tool'), routes.length > 0 && count(routes.length, 'route')];
  const hasKeys = [...tools, outside].some(({ writes }) => writes.some(({ key }) => key !== null));
  const hasColumns = tools.some(({ tables }) => tables?.writes.length);
  return [
    files.length > 0 && `The scan read ${seen.filter(Boolean).join(' and ')} in ${count(files.length, 'file')}.`,
    tools.length > 0 &&
      !hasKeys &&
      !hasColumns &&
      'It found no key or column that is saved, so it followed no fact. Name a home-made session with --store.',
    'It ran nothing, so it cannot know what the desk is sent. `deskcheck init` and `deskcheck check` show that.',
  ]
    .filter(Boolean)
    .join('\n');
}
