import { relative } from 'node:path';
import type { ts } from 'ts-morph';
import { isServiceKey } from '../../guess/variables.js';
import { unique } from '../../json/lists.js';
import { isUnder, overlapsAny } from '../../json/path.js';
import type { Place, Scan, ScannedTool, Site } from '../../model/scan.js';
import { tablesOf, tablesOutside } from './database/summarise.js';
import { entriesByFile, exportsWithTools, onPages } from './describe/project.js';
import { textsInSource } from './describe/texts.js';
import { describeTool } from './describe/tool.js';
import type { Access, Machine } from './machine.js';
import { findRoutes } from './routes/index.js';
import { isStateType } from './state/types.js';
import { selectTools } from './tools/select.js';

export function placesFrom(cwd: string): (node: ts.Node) => Place {
  const paths = new Map<ts.SourceFile, string>();
  return (node) => {
    const file = node.getSourceFile();
    if (!paths.has(file)) paths.set(file, relative(cwd, file.fileName).replaceAll('\\', '/'));
    return { file: paths.get(file)!, line: file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1 };
  };
}

/** Turns what the walks noted into the result of the scan. */
export function summarise(machine: Machine, cwd: string): Scan {
  const placeOf = placesFrom(cwd);
  const found = selectTools(machine);

  const saved = found.flatMap(({ accesses }) => accesses.flatMap(({ kind, key }) => (kind === 'write' && key) || []));
  const isSaved = overlapsAny(saved);
  const isService = (key: string | null): boolean =>
    key !== null &&
    (key.split('.').some(isServiceKey) || [...machine.services].some((service) => isUnder(key, service))) &&
    !isSaved(key);

  function sites(accesses: Access[], kind: Access['kind']): Site[] {
    const kept = accesses.filter(
      (access) =>
        access.kind === kind &&
        (kind !== 'read' || !isService(access.key)) &&
        (!access.writtenBack || access.isUsed) &&
        (access.root.guess?.some((label) => isStateType(machine, label)) ?? true),
    );
    return distinct(
      kept.map(({ key, node, prefix, clears, isFixed }) => ({
        key,
        ...placeOf(node),
        ...(prefix && { prefix }),
        ...(clears && { clears }),
        ...(isFixed && { isFixed }),
      })),
    );
  }

  const listed = found.filter(
    ({ role, accesses }) => role !== 'reader' && (role !== 'hook' || sites(accesses, 'write').length > 0),
  );
  const entries = entriesByFile(machine.sources);
  const tools = listed.map((tool): ScannedTool => {
    const { role, name, node, aliases, accesses, gates } = tool;
    const writes = sites(accesses, 'write');
    // Changing a value in place is sound if it is then stored.
    const discarded = sites(accesses, 'discarded').filter(
      ({ key }) => !writes.some((write) => `${key}.`.startsWith(`${write.key}.`)),
    );
    const tables = tablesOf(
      tool.columns.filter(({ isPrepared }) => !isPrepared),
      placeOf,
    );
    return {
      name,
      ...placeOf(node),
      writes,
      reads: sites(accesses, 'read'),
      ...(tables && { tables }),
      gates: sites(gates, 'read'),
      ...(role !== 'tool' && role !== 'reader' && { kind: role }),
      ...(aliases.length > 0 && { aliases }),
      ...(discarded.length > 0 && { discarded }),
      ...describeTool(machine, tool, placeOf, cwd),
      entries: entries.get(node.getSourceFile())?.map((file) => placeOf(file).file),
    };
  });

  const inTools = listed.flatMap((tool) => tool.accesses);
  const isListed = new Set(listed);
  const toolFunctions = new Set<ts.Node>(listed.flatMap((tool) => tool.functions));
  // A function that turned out to have a caller was walked there with its real arguments.
  const runs = machine.runs.filter(({ start }) => !start || !machine.called.has(start));
  const others = [...runs, ...found.filter((tool) => !isListed.has(tool))];
  // A dispatcher calls every tool, but an access inside a tool is credited to that tool alone.
  const isOutside = ({ through }: Pick<Access, 'through'>): boolean =>
    !through?.some((node) => toolFunctions.has(node));
  const elsewhere = others.flatMap((each) => each.accesses).filter(isOutside);
  const columns = others.flatMap((each) => each.columns).filter(isOutside);
  const outsideTables = tablesOutside(
    columns,
    listed.flatMap((tool) => tool.columns),
    placeOf,
  );
  const everywhere = [...inTools, ...elsewhere];
  const outside = {
    reads: sites(elsewhere, 'read'),
    writes: sites(elsewhere, 'write'),
    seeds: sites(everywhere, 'seed'),
  };
  const escapes = sites(everywhere, 'escape');
  const accessed = [...tools, outside].flatMap(({ writes, reads }) => [...writes, ...reads]);
  // A repository may also hold a web site, whose sentences no agent says.
  const agents = new Set(listed.flatMap(({ node }) => entries.get(node.getSourceFile()) ?? []));
  const agentFiles = [...machine.sources.scanned].filter((file) =>
    entries.get(file)?.some((entry) => agents.has(entry)),
  );
  const isOnPage = onPages(
    machine.sources,
    listed.map(({ node }) => node.getSourceFile()),
  );
  return {
    tools: tools.sort(byPlace),
    routes: findRoutes(machine, placeOf),
    unresolved: distinct([
      ...accessed.filter((site) => site.key === null),
      ...escapes,
      ...sites(inTools, 'unfollowed'),
    ]),
    outside,
    ...(outsideTables && { outsideTables }),
    escapes: escapes.map(({ file, line }) => ({ file, line })),
    unusedStores: machine.stores.filter(({ isMet }) => !isMet).map(({ text }) => text),
    frameworks: commonestFirst(tools.flatMap(({ framework }) => framework ?? [])),
    exports: exportsWithTools(machine, listed, placeOf),
    texts: agentFiles.flatMap((file) =>
      textsInSource(file, placeOf).map((text) => (isOnPage(file) ? { ...text, isOnPage: true } : text)),
    ),
  };
}

function commonestFirst(names: string[]): string[] {
  const counts = new Map(unique(names).map((name) => [name, names.filter((other) => other === name).length]));
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
}

function distinct(sites: Site[]): Site[] {
  if (sites.length < 2) return sites;
  const byIdentity = new Map<string, Site>();
  for (const site of sites) {
    const identity = `${site.file}\0${site.line}\0${site.key ?? '\0'}\0${site.prefix ?? ''}`;
    if (!byIdentity.has(identity) || !site.clears) byIdentity.set(identity, site);
  }
  return [...byIdentity.values()].sort(byPlace);
}

function byPlace(a: Place, b: Place): number {
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;
}
