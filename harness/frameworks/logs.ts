import type { LogReader } from '../model/log.js';
import { adkLogs } from './adk/logs.js';
import { aiSdkLogs } from './ai-sdk/logs.js';
import { langGraphLogs } from './langgraph/logs.js';
import { liveKitLogs } from './livekit/logs.js';
import { mastraLogs } from './mastra/logs.js';
import { openAiAgentsLogs } from './openai-agents/logs.js';
import { openAiChatLogs } from './openai-chat/logs.js';
import { neutralLogs } from './plain/logs.js';
import { rasaLogs } from './rasa/logs.js';

/** Where two formats share a shape, the one that can tell its own comes first. None of them loads an SDK. */
export const logReaders: LogReader[] = [
  rasaLogs,
  neutralLogs,
  liveKitLogs,
  langGraphLogs,
  adkLogs,
  mastraLogs,
  aiSdkLogs,
  openAiAgentsLogs,
  openAiChatLogs,
];
