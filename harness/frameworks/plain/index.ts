import type { Framework } from '../shared/descriptor.js';
import { openAiChatLogs } from './chat-logs.js';
import { neutralLogs } from './logs.js';
import { plainScan } from './scan.js';

export const plain = {
  name: 'plain',
  fields: ['handlers', 'dispatch', 'tools', 'signature'],
  source: plainScan,
  logs: [neutralLogs, openAiChatLogs],
} as const satisfies Framework;
