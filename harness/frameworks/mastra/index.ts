import type { Framework } from '../shared/descriptor.js';
import { mastraLogs } from './logs.js';
import { mastraScan } from './scan.js';

export const mastra = {
  name: 'mastra',
  sdks: [{ name: '@mastra/core', tested: ['0.24', '1.85'], least: '0.9' }],
  telemetryOff: { MASTRA_TELEMETRY_DISABLED: '1', MASTRA_OFFLINE: '1' },
  source: mastraScan,
  logs: [mastraLogs],
} as const satisfies Framework;
