import { overriding } from '../shared/overriding.js';
import { requestIn, type Request } from './model.js';
import type { Agent, RunContext } from './sdk.js';
import type { Delegate } from './watch.js';

const UNGUARDED = { inputGuardrails: [], outputGuardrails: [] };

/** The classes of the SDK's own models, and of its extension for other providers. */
const REAL_MODEL = /^(OpenAI|AiSdk)/;

/** A model that a mock gave the agent can answer in a run. */
export const hasOwnModel = ({ model }: Agent): boolean =>
  typeof model === 'object' && !REAL_MODEL.test(model.constructor?.name);

/** Runs the agent behind an `asTool` as far as its model. `runContext` is what the SDK would give its tools. */
export async function startDelegate(
  { agent, runConfig = {} }: Delegate,
  invoke: () => Promise<unknown>,
): Promise<{ request: Request; runContext: RunContext }> {
  let runContext!: RunContext;
  const promptFor = agent.getSystemPrompt.bind(agent);
  const getSystemPrompt = (given: RunContext): Promise<string | undefined> => promptFor((runContext = given));
  const request = await requestIn((model) =>
    overriding(agent, { ...UNGUARDED, model, mcpServers: [], getSystemPrompt }, () =>
      overriding(runConfig, UNGUARDED, invoke),
    ),
  );
  return { request, runContext };
}
