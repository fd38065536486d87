// Which databases a project uses, and whether their engines are installed. No engine is loaded here.
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { unique } from '../../json/lists.js';
import type { Spec } from '../../model/contract.js';
import type { DatabaseName, EngineSetup } from '../../model/database.js';
import { tableStubs } from '../../notation/postgrest.js';
import { listSourceFiles } from '../../scan/js/source/files.js';
import { readText, repositoryOf } from '../../system/files.js';
import { ownFile } from '../../system/home.js';
import { escapeRegExp } from '../../text/patterns.js';
import { DATABASES } from './all.js';
import { filesUnder, prismaIn, schemaOf } from './schema.js';
import { NO_SCHEMA, type DatabaseKind } from './shared/kind.js';
import { PRISMA_NEEDS } from './shared/prisma/needs.js';

const INSTALLERS = { 'pnpm-lock.yaml': 'pnpm add -D', 'yarn.lock': 'yarn add -D', 'bun.lock': 'bun add -d' };

/**
 * The folder of a package that is installed in the project, or beside deskcheck. Another version will not do, and a
 * project may well have one: Prisma's own command depends on PGlite.
 */
function locate(name: string, version: string, root: string): string | undefined {
  const folders = [join(root, 'package.json'), ownFile('package.json')]
    .flatMap((from) => createRequire(from).resolve.paths(name) ?? [])
    .map((modules) => join(modules, name));
  const isIn = (manifest: string): boolean =>
    existsSync(manifest) && JSON.parse(readText(manifest)).version === version.split('@').at(-1);
  const found = folders.find((folder) => isIn(join(folder, 'package.json')));
  return found && realpathSync(found);
}

/** The optional packages of a database, and those of them that are missing, as a command would name them. */
function packagesOf(
  { needs }: DatabaseKind,
  hasPrisma: boolean,
  root: string,
): { found: Record<string, string>; missing: string[] } {
  const all = Object.entries({ ...needs, ...(hasPrisma && PRISMA_NEEDS) }).map(([name, version]) => ({
    name,
    version,
    file: locate(name, version, root),
  }));
  return {
    found: Object.fromEntries(all.flatMap(({ name, file }) => (file ? [[name, file]] : []))),
    missing: all.flatMap(({ name, version, file }) => (file ? [] : `${name}@${version}`)),
  };
}

function commandToAdd(packages: string[], root: string): string {
  const has = ([lock]: [string, string]): boolean =>
    [root, repositoryOf(root)].some((dir) => existsSync(join(dir, lock)));
  return `${Object.entries(INSTALLERS).find(has)?.[1] ?? 'npm install -D'} -E ${packages.join(' ')}`;
}

/** The databases that a project's code speaks to, apart from those whose engine must first be added with `install`. */
export function databasesIn(root: string): { ready: DatabaseName[]; absent: Spec['absent'] } {
  const text = [...listSourceFiles(root), join(root, 'package.json')].filter(existsSync).map(readText).join('\n');
  const models = text.includes('prisma') ? filesUnder(repositoryOf(root), '**/*.prisma') : [];
  const isImported = (name: string): boolean =>
    new RegExp(
      `(from |import ?\\(?|require\\()['"]${escapeRegExp(name)}['"/]|"${escapeRegExp(name)}": *"[\\d^~*l]`,
    ).test(text);
  const used = Object.values(DATABASES).flatMap((kind) => {
    const hasPrisma = kind.dialect !== undefined && prismaIn(models, kind.dialect, root) !== undefined;
    const isUsed = hasPrisma || kind.drivers.some(isImported) || kind.isBoundIn?.(root);
    return isUsed ? { name: kind.name, ...packagesOf(kind, hasPrisma, root) } : [];
  });
  return { ready: used.flatMap(({ name, missing }) => (missing.length > 0 ? [] : name)), absent: absentOf(used, root) };
}

function absentOf(all: { name: DatabaseName; missing: string[] }[], root: string): Spec['absent'] {
  const absent = all.filter(({ missing }) => missing.length > 0);
  if (absent.length === 0) return undefined;
  const install = commandToAdd(unique(absent.flatMap(({ missing }) => missing)), root);
  return { databases: absent.map(({ name }) => name), install };
}

/** A contract with the engines of its databases. One that is not installed leaves its clients to stand-ins. */
export async function withEngines(spec: Spec, cwd: string): Promise<Spec> {
  const named = await Promise.all(
    Object.entries(spec.databases ?? {}).map(async ([name, database]) => {
      const kind = DATABASES[name as DatabaseName];
      const schema = await schemaOf(kind, database, spec, cwd);
      return {
        name: kind.name,
        schema,
        rows: database.rows ?? {},
        ...packagesOf(kind, Boolean(schema.prisma), spec.root),
      };
    }),
  );
  const engines = named.flatMap(({ name, schema, rows, found, missing }): EngineSetup[] =>
    missing.length > 0
      ? []
      : [{ name, schema, rows, packages: found, isBound: DATABASES[name].isBoundIn?.(spec.root) }],
  );
  const { found, missing } = packagesOf(DATABASES.postgres, false, spec.root);
  const hasStubs = Object.values(spec.journeys).some(({ backend }) => tableStubs(backend).length > 0);
  if (hasStubs && spec.agent.root === undefined && !spec.databases?.postgres && missing.length === 0)
    engines.push({ name: 'postgres', schema: NO_SCHEMA, rows: {}, packages: found, isForStubs: true });
  const absent = absentOf(named, spec.root);
  return { ...spec, engines, absent, standIns: spec.standIns ?? (absent && { except: [], conditions: {} }) };
}
