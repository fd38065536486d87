import type { Framework } from '../shared/descriptor.js';
import { openAiAgentsLogs } from './logs.js';
import { openaiAgentsScan } from './scan.js';

export const openAiAgents = {
  name: 'openai-agents',
  sdks: [{ name: '@openai/agents', tested: ['0.20'] }],
  telemetryOff: { OPENAI_AGENTS_DISABLE_TRACING: '1' },
  source: openaiAgentsScan,
  logs: [openAiAgentsLogs],
} as const satisfies Framework;
