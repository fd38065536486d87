import type { Namespace } from '../../model/framework.js';
import { refuse, standIn as standInForProvider } from '../ai-sdk/models.js';
import { inert, isInert } from '../shared/inert.js';

/** These open a database as they are built, which every run would do again. */
const STORES =
  /^@mastra\/(memory|libsql|pg|duckdb|upstash|mongodb|mssql|dynamodb|clickhouse|convex|lance|pinecone|qdrant|chroma)$/;
const REPORTERS =
  /^@mastra\/(loggers|observability|evals|langfuse|langsmith|braintrust|arize|posthog|sentry|datadog|fastembed|otel-|deployer|voice-)/;
/** Settings that play no part in a tool's call. */
const UNUSED = ['scorers', 'evals'];

const stores = new WeakSet<object>();

/** Can be built and set up. A tool that uses it fails, since an empty answer would pass for a lost fact. */
function store(specifier: string, isLoading: () => boolean): Namespace {
  const proxy: object = new Proxy(function () {}.bind(null), {
    get: (_, key) => (typeof key === 'symbol' || key === 'then' || key === 'toJSON' ? undefined : proxy),
    set: () => true,
    construct: () => proxy,
    apply: () =>
      isLoading() ? proxy : refuse(`it uses "${specifier}", and a run opens no database. Swap it with \`mocks\`.`),
  });
  stores.add(proxy);
  return proxy as Namespace;
}

/** What an agent gets in place of Mastra's stores and reporters, and of a model's provider. */
export function standInFor(specifier: string, isLoading: () => boolean): Namespace | undefined {
  if (STORES.test(specifier)) return store(specifier, isLoading);
  if (REPORTERS.test(specifier)) return inert(() => refuse(`it uses "${specifier}". Swap it with \`mocks\`.`));
  return standInForProvider(specifier);
}

/** The settings of an agent or a Mastra instance without the stand-ins, so that Mastra uses its defaults. */
export function withoutStandIns(settings: Namespace = {}): Namespace {
  const isKept = ([name, value]: [string, unknown]): boolean =>
    name === 'model' || !(UNUSED.includes(name) || isInert(value) || stores.has(value as object));
  return Object.fromEntries(Object.entries(settings).filter(isKept));
}
