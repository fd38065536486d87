import type { Framework } from '../shared/descriptor.js';
import { liveKitLogs } from './logs.js';
import { livekitScan } from './scan.js';

export const liveKit = {
  name: 'livekit',
  source: livekitScan,
  logs: [liveKitLogs],
} as const satisfies Framework;
