import type { Framework } from '../shared/descriptor.js';
import { aiSdkLogs } from './logs.js';
import { aiSdkScan } from './scan.js';

export const aiSdk = {
  name: 'ai-sdk',
  source: aiSdkScan,
  logs: [aiSdkLogs],
} as const satisfies Framework;
