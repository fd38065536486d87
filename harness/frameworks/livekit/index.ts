import type { Framework } from '../shared/descriptor.js';
import { liveKitLogs } from './logs.js';
import { livekitScan } from './scan.js';

export const liveKit = {
  name: 'livekit',
  sdks: [{ name: '@livekit/agents', tested: ['1.9'], least: '1.0' }],
  source: livekitScan,
  logs: [liveKitLogs],
} as const satisfies Framework;
