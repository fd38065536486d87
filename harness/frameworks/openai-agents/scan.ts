import type { FrameworkScan, Members } from '../../scan/js/framework.js';
import { routes, transferName } from './scan-routes.js';

const runContext: Members = { context: 'state' };

export const openaiAgentsScan: FrameworkScan = {
  name: 'openai-agents',
  packages: ['@openai/agents', '@openai/agents-core', '@openai/agents-realtime'],
  toolParameters: ['other', runContext],
  calls: {
    tool: { definesTool: true },
    run: { seed: 'context' },
    RunContext: { seed: 0, returns: runContext },
    RealtimeAgent: { provides: ['history'] },
    RealtimeSession: { seed: 'context' },
    on: { callback: { role: 'reader', parameters: [runContext] } },
  },
  callbacks: {
    onHandoff: { role: 'handoff', parameters: [runContext] },
    instructions: { role: 'reader', parameters: [runContext] },
    needsApproval: { role: 'reader', parameters: [runContext] },
    inputFilter: { role: 'reader', parameters: [{ runContext }] },
    isEnabled: { role: 'reader', parameters: [{ runContext, ...runContext }] },
  },
  gates: { isEnabled: [{ runContext, ...runContext }] },
  types: { RunContext: runContext },
  generics: ['RunContext', 'Agent', 'RealtimeAgent', 'RealtimeSession', 'RealtimeContextData'],
  transferName,
  routes,
};
