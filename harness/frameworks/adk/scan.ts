import type { FrameworkScan, Members } from '../../scan/js/framework.js';
import { routes } from './scan-routes.js';

const context: Members = {
  state: 'store',
  actions: { stateDelta: 'state' },
  invocationContext: { session: { state: 'snapshot' } },
};

export const adkScan: FrameworkScan = {
  name: 'adk',
  packages: ['@google/adk'],
  toolParameters: ['other', context],
  calls: {
    FunctionTool: { definesTool: true },
    LongRunningFunctionTool: { definesTool: true },
    createSession: { seed: 'state' },
    runAsync: { seed: 'stateDelta' },
    createEventActions: { update: 'stateDelta' },
  },
  callbacks: {
    instruction: { role: 'reader', parameters: [context] },
    globalInstruction: { role: 'reader', parameters: [context] },
    beforeAgentCallback: { role: 'hook', parameters: [context] },
    afterAgentCallback: { role: 'hook', parameters: [context] },
    beforeModelCallback: { role: 'hook', parameters: [{ context }] },
    afterModelCallback: { role: 'hook', parameters: [{ context }] },
    beforeToolCallback: { role: 'hook', parameters: [{ context }] },
    afterToolCallback: { role: 'hook', parameters: [{ context }] },
  },
  types: {
    Context: context,
    ToolContext: context,
    CallbackContext: context,
    ReadonlyContext: context,
    InvocationContext: { session: { state: 'snapshot' } },
    State: 'store',
  },
  templates: { instruction: /\{((?:\w+:)?[A-Za-z_]\w*)\??\}/g },
  outputKeys: ['outputKey'],
  routes,
};
