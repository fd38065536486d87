import type { Framework } from '../shared/descriptor.js';
import { openAiChatLogs } from './chat-logs.js';
import { neutralLogs } from './logs.js';
import { elevenLabsLogs } from './platforms/elevenlabs.js';
import { langfuseLogs } from './platforms/langfuse.js';
import { otelLogs } from './platforms/otel.js';
import { retellLogs } from './platforms/retell.js';
import { vapiLogs } from './platforms/vapi.js';
import { plainScan } from './scan.js';

export const plain = {
  name: 'plain',
  fields: ['handlers', 'dispatch', 'tools', 'signature'],
  source: plainScan,
  logs: [neutralLogs, openAiChatLogs, vapiLogs, retellLogs, elevenLabsLogs, otelLogs, langfuseLogs],
} as const satisfies Framework;
