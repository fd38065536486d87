import type { Namespace } from '../../model/framework.js';
import { inert, isInert } from '../shared/inert.js';

const MAKERS =
  'openai|openai-compatible|anthropic|google|google-vertex|azure|amazon-bedrock|xai|groq|mistral|cohere|deepseek|togetherai|fireworks|cerebras|perplexity|deepinfra|gateway';
const PROVIDER = new RegExp(`^@ai-sdk/(${MAKERS})(/|$)|ai(-sdk)?-provider(-v\\d+)?$`);

let refusal: Error | undefined;

/** Stops a tool that needs what no run has. */
export function refuse(reason: string): never {
  throw (refusal = new Error(reason));
}

/** A made-up answer would pass for a lost fact. */
export function refuseToAnswer(): never {
  return refuse('it asks a model, and a run has none. Swap the module that asks it, with `mocks`.');
}

/** Runs a tool, and fails if it was refused anything. It may catch the error, but its fallback is not what is checked. */
export async function unlessRefused<T>(action: () => Promise<T>): Promise<T> {
  refusal = undefined;
  const result = await action().catch((error: unknown) => Promise.reject(refusal ?? error));
  if (refusal) throw refusal;
  return result;
}

const nothing = inert(refuseToAnswer);

/** A model's provider needs no key, and need not be installed. */
export const standIn = (specifier: string): Namespace | undefined => (PROVIDER.test(specifier) ? nothing : undefined);

/** Whether a model is a provider's, even a wrapped one, or is named for the gateway. A scripted one is neither. */
export function isRemote(model: unknown): boolean {
  const { provider } = Object(model) as { provider?: unknown };
  return typeof model === 'string' || isInert(model) || isInert(provider) || provider === 'gateway';
}
