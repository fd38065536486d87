import type { Namespace } from '../../model/framework.js';

const PROVIDERS =
  'openai anthropic aws cerebras cloudflare cohere deepseek fireworks google google-genai google-vertexai google-vertexai-web groq mistralai ollama openrouter together-ai xai';
const ASKS = 'invoke stream batch generate transform streamEvents _streamIterator embedQuery embedDocuments';
const ADAPTS = 'bind bindTools withConfig withRetry withFallbacks withStructuredOutput pipe';

export const isProvider = (specifier: string): boolean =>
  PROVIDERS.split(' ').some((name) => specifier === `@langchain/${name}`);

/** A provider's package, in which every export is a model that needs no key. Asking one calls `onAsk`. */
export function standInProvider(onAsk: () => never): Namespace {
  class Model {
    lc_runnable = true;
    getName = (): string => 'Model';
    _modelType = (): string => 'base_chat_model';
    _llmType = (): string => 'none';
  }
  const methods = Model.prototype as unknown as Namespace;
  for (const name of ASKS.split(' ')) methods[name] = async () => onAsk();
  for (const name of ADAPTS.split(' ')) methods[name] = () => new Model();
  const members = { get: (_: object, key: string | symbol) => (key === 'then' ? undefined : Model) };
  // A compiler's CommonJS interop copies the own names of a module, and inherits the rest.
  return Object.create(new Proxy({}, members)) as Namespace;
}

/** A LangChain module whose `initChatModel` loads no provider. */
export function withoutModels(sdk: Namespace, provider: Namespace): Namespace {
  if (typeof sdk.initChatModel !== 'function') return sdk;
  const value = async (): Promise<object> => new (provider.Model as new () => object)();
  return Object.create(Object.getPrototypeOf(sdk), {
    ...Object.getOwnPropertyDescriptors(sdk),
    initChatModel: { value, enumerable: true },
  }) as Namespace;
}
