import type { FrameworkScan, Members } from '../../scan/js/framework.js';
import { routes } from './scan-routes.js';

// Before 1.0 the request context was called the runtime context, and came in a tool's first argument.
const context: Members = { requestContext: 'state', runtimeContext: 'state' };

export const mastraScan: FrameworkScan = {
  name: 'mastra',
  packages: ['@mastra/core'],
  toolParameters: [context, context],
  calls: {
    createTool: { definesTool: true },
    createStep: { definesTool: true },
    RequestContext: { seed: 0, returns: 'state' },
    RuntimeContext: { seed: 0, returns: 'state' },
  },
  callbacks: {
    instructions: { role: 'reader', parameters: [context] },
    model: { role: 'reader', parameters: [context] },
    tools: { role: 'reader', parameters: [context] },
  },
  types: { RequestContext: 'state', RuntimeContext: 'state' },
  routes,
};
