import type { FrameworkScan, Members } from '../../scan/js/framework.js';
import { routes } from './scan-routes.js';

const session: Members = { userData: 'state' };
const runContext: Members = { userData: 'state', session };
const agent: Members = { session };

export const livekitScan: FrameworkScan = {
  name: 'livekit',
  packages: ['@livekit/agents'],
  toolParameters: ['other', { ctx: runContext }],
  calls: {
    tool: { definesTool: true },
    AgentSession: { seed: 'userData', returns: session },
  },
  callbacks: {
    onEnter: { role: 'hook', parameters: [runContext] },
    onExit: { role: 'hook', parameters: [runContext] },
    onUserTurnCompleted: { role: 'hook', parameters: [agent] },
  },
  types: { RunContext: runContext, ToolOptions: { ctx: runContext }, AgentSession: session, Agent: agent },
  generics: ['RunContext', 'ToolOptions', 'AgentSession', 'Agent'],
  self: agent,
  routes,
};
