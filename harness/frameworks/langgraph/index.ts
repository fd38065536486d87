import type { Framework } from '../shared/descriptor.js';
import { langGraphLogs } from './logs.js';
import { langgraphScan } from './scan.js';

export const langGraph = {
  name: 'langgraph',
  sdks: [
    { name: '@langchain/langgraph', tested: ['0.4', '1.7'] },
    { name: 'langchain', tested: ['1.6'] },
  ],
  telemetryOff: { LANGSMITH_TRACING: 'false', LANGCHAIN_TRACING_V2: 'false' },
  source: langgraphScan,
  logs: [langGraphLogs],
} as const satisfies Framework;
