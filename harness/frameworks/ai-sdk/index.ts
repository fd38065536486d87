import type { Framework } from '../shared/descriptor.js';
import { aiSdkLogs } from './logs.js';
import { aiSdkScan } from './scan.js';

export const aiSdk = {
  name: 'ai-sdk',
  sdks: [{ name: 'ai', tested: ['4.3', '5.0', '6.0', '7.1'] }],
  source: aiSdkScan,
  logs: [aiSdkLogs],
} as const satisfies Framework;
