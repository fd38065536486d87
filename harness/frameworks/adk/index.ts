import type { Framework } from '../shared/descriptor.js';
import { adkLogs } from './logs.js';
import { adkScan } from './scan.js';

export const adk = {
  name: 'adk',
  sdks: [{ name: '@google/adk', tested: ['2.0'] }],
  internal: { 'transfer_to_agent(agentName)': "It is the SDK's own, and only picks the agent." },
  source: adkScan,
  logs: [adkLogs],
} as const satisfies Framework;
