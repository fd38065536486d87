import { createRequire } from 'node:module';
import { runInThisContext } from 'node:vm';
import { namesADatabase } from '../../../guess/database.js';
import type { EngineSetup } from '../../../model/database.js';
import type { Namespace } from '../../../model/framework.js';
import type { Host } from './kind.js';

type Kit = Record<string, (...given: unknown[]) => Promise<unknown>>;

const schemas = new Map<string, Namespace>();

/** All that the modules of a Drizzle schema export. */
function schemaIn(code: string, host: Host): Namespace {
  if (!schemas.has(code)) {
    const module = { exports: [] as Namespace[] };
    const require = (specifier: string): unknown =>
      host.require(specifier) ?? createRequire(import.meta.url)(specifier);
    runInThisContext(`(function (module, require) {${code}\n})`)(module, require);
    schemas.set(code, Object.assign({}, ...module.exports) as Namespace);
  }
  return schemas.get(code)!;
}

/** What drizzle-kit would push to an empty database. It throws if the project does not have that. */
export async function definitionsOf({ name, schema }: EngineSetup, host: Host): Promise<string> {
  const kit = host.require('drizzle-kit/api') as Kit;
  const dialect = name === 'sqlite' ? 'SQLite' : '';
  const snapshot = kit[`generate${dialect}DrizzleJson`]!;
  const tables = await snapshot(
    schemaIn(schema.drizzle!, host),
    undefined,
    ...(dialect ? [] : [undefined]),
    schema.casing,
  );
  return ((await kit[`generate${dialect}Migration`]!(await snapshot({}), tables)) as string[]).join(';\n');
}

/** Whether an injected client is used as Drizzle's is, in a project that has a Drizzle schema. */
export const isDrizzle = ({ schema }: EngineSetup, name: string, member: string): boolean =>
  schema.drizzle !== undefined &&
  namesADatabase(name) &&
  /^(select\w*|insert|update|delete|query|execute|transaction)$/.test(member);

/** The project's own Drizzle over a client. `driver` is its entry for that kind of client. */
export function drizzleOver({ schema }: EngineSetup, host: Host, driver: string, client: object): object | undefined {
  const { drizzle } = (host.require(`drizzle-orm/${driver}`) ?? {}) as {
    drizzle?(client: object, config: object): object;
  };
  return drizzle?.(client, { schema: schemaIn(schema.drizzle!, host), casing: schema.casing });
}
