import type { FrameworkScan } from '../scan/js/framework.js';
import { adkScan } from './adk/scan.js';
import { aiSdkScan } from './ai-sdk/scan.js';
import { langgraphScan } from './langgraph/scan.js';
import { livekitScan } from './livekit/scan.js';
import { mastraScan } from './mastra/scan.js';
import { openaiAgentsScan } from './openai-agents/scan.js';
import { plainScan } from './plain/scan.js';

/** How each supported SDK defines tools and hands over the session. These are data, and load no SDK. */
export const frameworkScans: FrameworkScan[] = [
  plainScan,
  openaiAgentsScan,
  livekitScan,
  langgraphScan,
  adkScan,
  mastraScan,
  aiSdkScan,
];
