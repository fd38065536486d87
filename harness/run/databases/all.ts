import { dirname, resolve, sep } from 'node:path';
import type { Spec } from '../../model/contract.js';
import type { DatabaseName } from '../../model/database.js';
import { mongodb } from './mongodb/index.js';
import { postgres } from './postgres/index.js';
import { redis } from './redis/index.js';
import type { DatabaseKind } from './shared/kind.js';
import { sqlite } from './sqlite/index.js';

export const DATABASES: Record<DatabaseName, DatabaseKind> = { postgres, sqlite, mongodb, redis };

/** What an engine calls Prisma's client, wherever it is generated. */
export const PRISMA = '@prisma/client';

export const isOfPackage = (specifier: string, name: string): boolean =>
  specifier === name || specifier.startsWith(`${name}/`);

/** The packages that speak to a contract's databases. */
export function clientsOf({ engines = [] }: Spec): string[] {
  return engines.flatMap(({ name }) => [...DATABASES[name].drivers, ...DATABASES[name].libraries]);
}

/** The name of the module that an engine supplies for an import, if one does. `path` is the file that it resolves to. */
export function suppliedFor(spec: Spec, specifier: string, from: string, path?: string): string | undefined {
  for (const { name, schema, isForStubs } of spec.engines ?? []) {
    if (DATABASES[name].supplies?.test(specifier)) return specifier;
    if (!schema.prisma || isForStubs) continue;
    if (/^(@prisma\/client(\/(edge|wasm|index(\.js)?))?|\.prisma\/client)$/.test(specifier)) return PRISMA;
    const { output } = schema.prisma;
    if (!output) continue;
    // A client that has not been generated is known by the end of an alias for its folder.
    const [, inProject] = /^[@~#$]\w*\/(.+)/.exec(specifier) ?? [];
    const isAliased = (tail: string): boolean => output.endsWith(sep + tail.replaceAll('/', sep));
    const file = path ?? resolve(from, specifier);
    if (`${file}${sep}`.startsWith(output + sep)) return PRISMA;
    if (!path && inProject && [inProject, dirname(inProject)].some(isAliased)) return PRISMA;
  }
  return undefined;
}
