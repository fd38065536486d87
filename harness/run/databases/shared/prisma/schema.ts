// Reads a Prisma schema with Prisma's own engines.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { EngineSetup } from '../../../../model/database.js';
import { messageOf } from '../../../../text/messages.js';
import type { Host } from '../kind.js';
import { PRISMA_NEEDS } from './needs.js';

export interface Models {
  models: {
    name: string;
    dbName: string | null;
    fields: { name: string; kind: string; type: string; relationName?: string }[];
  }[];
  enums: { name: string; values: { name: string }[] }[];
}

interface SchemaEngine {
  __wbg_set_wasm(exports: object): void;
  SchemaEngine: { new: (...given: unknown[]) => Promise<{ diff(params: object): Promise<{ stdout: string }> }> };
}

const { Module, Instance } = Reflect.get(globalThis, 'WebAssembly') as {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { __wbindgen_start(): void } };
};

export const compiled = (wasm: Uint8Array): object => new Module(wasm);

const FILE = 'schema.prisma';
const HEX = { postgres: 'md5(random()::text)', sqlite: 'lower(hex(randomblob(16)))' };

/** Prisma makes these ids from counters and the machine's name, so the database makes ones of the same form instead. */
export function schemaText({ name, schema }: EngineSetup): string {
  const hex = HEX[name as keyof typeof HEX];
  const generated = (sql: string): string => `@default(dbgenerated("(${sql})"))`;
  return schema
    .prisma!.text.replace(/@default\(cuid\(\d?\)\)/g, generated(`'c' || substr(${hex}, 1, 24)`))
    .replace(/@default\(ulid\(\)\)/g, generated(`'0' || upper(substr(${hex}, 1, 25))`))
    .replace(/@default\(nanoid\((\d*)\)\)/g, (_, length) => generated(`substr(${hex}, 1, ${length || 21})`))
    .replace(/@default\(uuid\(7\)\)/g, '@default(uuid())');
}

const keyOf = (kind: string, setup: EngineSetup): string => JSON.stringify([kind, PRISMA_NEEDS, schemaText(setup)]);

export async function modelsOf(setup: EngineSetup, host: Host): Promise<Models> {
  const read = async (): Promise<string> => {
    const engine = createRequire(import.meta.url)(setup.packages['@prisma/prisma-schema-wasm']!) as {
      get_dmmf(params: string): string;
    };
    try {
      return JSON.stringify(
        JSON.parse(engine.get_dmmf(JSON.stringify({ prismaSchema: [[FILE, schemaText(setup)]] }))).datamodel,
      );
    } catch (error) {
      const [cause] = stripVTControlCharacters(JSON.parse(messageOf(error)).message).split('\n');
      throw new Error(`${setup.schema.files.join(', ')} is not a valid schema: ${cause!.replace(/^error: /, '')}`, {
        cause: error,
      });
    }
  };
  return JSON.parse(String(await host.cached(keyOf('models', setup), read))) as Models;
}

/** The engine asks a database for its version before it will write any SQL, and makes do with no answer. */
function silentAdapter(provider: string): object {
  const ok = (value?: unknown): object => ({ ok: true, value });
  const connection = {
    ...{ provider, adapterName: 'deskcheck', getConnectionInfo: () => ok({ supportsRelationJoins: false }) },
    queryRaw: async () => ok({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => ok(0),
    ...Object.fromEntries(['executeScript', 'dispose', 'startTransaction'].map((name) => [name, async () => ok()])),
  };
  const connect = async (): Promise<object> => ok(connection);
  return { provider, adapterName: 'deskcheck', connect, connectToShadowDb: connect, errorRegistry: {} };
}

/** The SQL that `prisma db push` would run on an empty database. */
export async function definitionsOf(setup: EngineSetup, host: Host): Promise<Buffer> {
  await modelsOf(setup, host);
  return host.cached(keyOf('definitions', setup), async () => {
    const folder = setup.packages['@prisma/schema-engine-wasm']!;
    const glue = (await import(pathToFileURL(join(folder, 'schema_engine_bg.js')).href)) as SchemaEngine;
    const wasm = compiled(readFileSync(join(folder, 'schema_engine_bg.wasm')));
    const { exports } = new Instance(wasm, { './schema_engine_bg.js': glue });
    glue.__wbg_set_wasm(exports);
    exports.__wbindgen_start();
    const content = schemaText(setup);
    const engine = await glue.SchemaEngine.new({ datamodels: [[FILE, content]] }, () => {}, silentAdapter(setup.name));
    const to = { tag: 'schemaDatamodel', files: [{ path: FILE, content }] };
    const filters = { externalTables: [], externalEnums: [] };
    return (await engine.diff({ from: { tag: 'empty' }, to, script: true, exitCode: null, filters })).stdout;
  });
}
