import type { Namespace } from '../../model/framework.js';
import { inert, isInert } from '../livekit/inert.js';

const MAKERS =
  'openai|openai-compatible|anthropic|google|google-vertex|azure|amazon-bedrock|xai|groq|mistral|cohere|deepseek|togetherai|fireworks|cerebras|perplexity|deepinfra|gateway';
const PROVIDER = new RegExp(`^@ai-sdk/(${MAKERS})(/|$)|ai(-sdk)?-provider(-v\\d+)?$`);

let asked: Error | undefined;

/** A made-up answer would pass for a lost fact, and so would a tool's fallback. */
export function refuseToAnswer(): never {
  throw (asked = new Error('it asks a model, and a run has none. Swap the module that asks it, with `mocks`.'));
}

/** Runs a tool, and fails if it asked a model, even if it caught the error. */
export async function withoutModel<T>(action: () => Promise<T>): Promise<T> {
  asked = undefined;
  const result = await action().catch((error: unknown) => Promise.reject(asked ?? error));
  if (asked) throw asked;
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
