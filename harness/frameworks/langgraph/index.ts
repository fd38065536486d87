import type { Framework } from '../shared/descriptor.js';
import { langGraphLogs } from './logs.js';
import { langgraphScan } from './scan.js';

export const langGraph = {
  name: 'langgraph',
  telemetryOff: { LANGSMITH_TRACING: 'false', LANGCHAIN_TRACING_V2: 'false' },
  source: langgraphScan,
  logs: [langGraphLogs],
} as const satisfies Framework;
