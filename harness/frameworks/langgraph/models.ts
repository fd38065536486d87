import type { Namespace } from '../../model/framework.js';

const PROVIDERS =
  'openai anthropic aws cerebras cloudflare cohere deepseek fireworks google google-genai google-vertexai google-vertexai-web groq mistralai ollama openrouter together-ai xai';
// `createAgent` knows a chat model by `_streamResponseChunks`.
const ASKS =
  'invoke stream batch generate transform streamEvents _streamIterator _streamResponseChunks embedQuery embedDocuments';
const ADAPTS = 'bind bindTools withConfig withRetry withFallbacks withStructuredOutput pipe';

export const isProvider = (specifier: string): boolean =>
  PROVIDERS.split(' ').some((name) => specifier === `@langchain/${name}`);

/** Kept, since a node may swallow the error and carry on with a fallback. */
let asked: Error | undefined;

/** A model that needs no key, and can be set up in any way but not asked. */
export class Model {
  lc_runnable = true;
  getName = (): string => 'Model';
  _modelType = (): string => 'base_chat_model';
  _llmType = (): string => 'none';
}

const methods = Model.prototype as unknown as Namespace;
for (const name of ADAPTS.split(' ')) methods[name] = () => new Model();
for (const name of ASKS.split(' ')) {
  methods[name] = async () => {
    throw (asked = new Error('it asks a model, and a run has none. Swap the module that holds it, with `mocks`.'));
  };
}

/** A provider's package. Its names are inherited, since a compiler's CommonJS interop copies only those it can list. */
export const provider = Object.create(
  new Proxy({}, { get: (_, key) => (key === 'then' ? undefined : Model) }),
) as Namespace;

/** The middleware that was taken out of each agent's graph, by its builder. */
export const leftOutOf = new WeakMap<object, string[]>();

/** The options of `createAgent` with no model that the SDK would build itself, and any middleware that had to go. */
export function offlineOptions(options: Namespace, readsPrompt: boolean): [options: Namespace, leftOut: string[]] {
  const all = (options.middleware ?? []) as { name: string }[];
  const asking = all.filter(({ name }) => readsPrompt && /^(SummarizationMiddleware|LLMToolSelector)$/.test(name));
  const model = typeof options.model === 'string' ? new Model() : options.model;
  const middleware = all.filter((one) => !asking.includes(one));
  return [{ ...options, model, middleware }, asking.map(({ name }) => `the middleware ${name}`)];
}

/** Fails if `action` asks a model, whatever it makes of the refusal. */
export async function withoutModel<T>(action: () => Promise<T>): Promise<T> {
  asked = undefined;
  const result = await action();
  if (asked) throw asked;
  return result;
}
