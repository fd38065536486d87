// What `prisma generate` would give the agent, on Prisma's own runtime.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type * as Runtime from 'prisma-client-7/runtime/client';
import { namesADatabase } from '../../../../guess/database.js';
import type { EngineSetup } from '../../../../model/database.js';
import type { Namespace } from '../../../../model/framework.js';
import { messageOf } from '../../../../text/messages.js';
import { partOf } from '../../../child/stand-ins/stand-in.js';
import type { Host } from '../kind.js';
import { compiled, modelsOf, schemaText, type Models } from './schema.js';

type Client = { _request(params: { args: unknown }): Promise<unknown> };
type ClientClass = new (options?: object) => Client;
type Compiler = new (options: object) => Record<'compile' | 'compileBatch', (query: string) => unknown>;

const LEVELS = ['ReadUncommitted', 'ReadCommitted', 'RepeatableRead', 'Serializable'];

const enumOf = (names: string[]): object => Object.fromEntries(names.map((name) => [name, name]));

/** Reading the schema is most of what a new client costs, so all of them share one compiler, and its plans. */
function compilerFor(folder: string, provider: string): object {
  const require = createRequire(join(folder, 'client.js'));
  const file = `./query_compiler_fast_bg.${provider}`;
  const { QueryCompiler, ...glue } = require(`${file}.js`) as { QueryCompiler: Compiler };
  const module = compiled(Buffer.from((require(`${file}.wasm-base64.js`) as { wasm: string }).wasm, 'base64'));
  const plans = new Map<string, unknown>();
  let compiler: InstanceType<Compiler> | undefined;
  function Shared(options: object): object {
    const own = (compiler ??= new QueryCompiler(options));
    const compile = (query: string): unknown => plans.get(query) ?? plans.set(query, own.compile(query)).get(query);
    return { compile, compileBatch: (batch: string) => own.compileBatch(batch), free() {} };
  }
  const runtime = { ...glue, QueryCompiler: Shared };
  return {
    getRuntime: async () => runtime,
    getQueryCompilerWasmModule: async () => module,
    importName: './query_compiler_fast_bg.js',
  };
}

export class Prisma {
  private readonly namespace: Namespace;
  private injected: object | undefined;

  static async load(setup: EngineSetup, host: Host, adapter: () => object): Promise<Prisma> {
    return new Prisma(setup, await modelsOf(setup, host), host, adapter);
  }

  private constructor(
    setup: EngineSetup,
    private readonly described: Models,
    host: Host,
    adapter: () => object,
  ) {
    const file = join(setup.packages['prisma-client-7']!, 'runtime/client.js');
    const runtime = createRequire(file)(file) as typeof Runtime;
    const activeProvider = setup.name === 'postgres' ? 'postgresql' : setup.name;
    const { models, enums } = described;
    const Generated = runtime.getPrismaClient({
      ...{
        previewFeatures: [],
        clientVersion: '7.10.1',
        engineVersion: '',
        activeProvider,
        inlineSchema: schemaText(setup),
      },
      runtimeDataModel: {
        models: Object.fromEntries(models.map((model) => [model.name, model])),
        enums: {},
        types: {},
      },
      // With no graph, each query is compiled with its values in it.
      parameterizationSchema: { strings: [], graph: 'AAAA' },
      compilerWasm: compilerFor(dirname(file), activeProvider),
    } as never) as unknown as ClientClass;

    /** A stand-in is sent as its text, as any other client would send it. */
    const plain = (value: unknown): unknown => {
      if (partOf(value)) return plain(String(value));
      if (typeof value === 'string') return host.isMadeUpNumber(value) ? Number(value) : value;
      if (Array.isArray(value)) return value.map(plain);
      const isPlain = (value as object | undefined)?.constructor === Object;
      return isPlain ? Object.fromEntries(Object.entries(value!).map(([key, part]) => [key, plain(part)])) : value;
    };
    const noteRefusal = (error: unknown, args: unknown): never => {
      const [, name] = /Argument `(\w+)`: .* Expected \w*Int\b.*provided String/.exec(messageOf(error)) ?? [];
      const value = name && new RegExp(`"${name}":"([^"]*)"`).exec(JSON.stringify(args))?.[1];
      if (value) host.mistyped(value, 'integer');
      // The database never sees a query that the client turns down.
      if (
        error instanceof runtime.PrismaClientValidationError &&
        /provided String|is missing|must not be null/.test(error.message)
      )
        host.gap({ kind: 'failure', cause: `Prisma refused a query (${error.message.trim().split('\n').at(-1)})` });
      throw error;
    };
    class PrismaClient extends Generated {
      constructor({ omit, transactionOptions }: { omit?: object; transactionOptions?: object } = {}) {
        super({
          adapter: adapter(),
          errorFormat: 'minimal',
          ...(omit && { omit }),
          ...(transactionOptions && { transactionOptions }),
        });
      }

      override _request(params: { args: unknown }): Promise<unknown> {
        const args = plain(params.args);
        return super._request({ ...params, args }).catch((error: unknown) => noteRefusal(error, args));
      }

      /** Prisma 7 has no middleware, and a run without it is not the agent's own. */
      $use(): void {
        this._request = (params) => {
          host.gap({ kind: 'failure', cause: 'the middleware that it gives to $use did not run' });
          return PrismaClient.prototype._request.call(this, params);
        };
      }
    }
    const $Enums = Object.fromEntries(enums.map(({ name, values }) => [name, enumOf(values.map((each) => each.name))]));
    const helpers = {
      ...runtime,
      ...{ sql: runtime.sqltag, validator: runtime.Public.validator, ...runtime.Extensions },
      ...{ SortOrder: enumOf(['asc', 'desc']), QueryMode: enumOf(['default', 'insensitive']) },
      ...{ TransactionIsolationLevel: enumOf(LEVELS), ModelName: enumOf(models.map(({ name }) => name)) },
    };
    const exported = { ...$Enums, $Enums, PrismaClient, Prisma: helpers };
    this.namespace = { ...exported, default: exported };
  }

  reset(): void {
    this.injected = undefined;
  }

  module(): Namespace {
    return this.namespace;
  }

  clientWith(name: string, member: string): object | undefined {
    const isModel = this.described.models.some(
      (model) => model.name.replace(/^./, (first) => first.toLowerCase()) === member,
    );
    const isClient = (/\bprisma\b/.test(name) || namesADatabase(name)) && (isModel || member.startsWith('$'));
    return isClient ? (this.injected ??= new (this.namespace.PrismaClient as ClientClass)()) : undefined;
  }
}
