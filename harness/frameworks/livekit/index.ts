import type { Framework } from '../shared/descriptor.js';
import { liveKitLogs } from './logs.js';
import { sayThrows } from './rules/say-throws.js';
import { livekitScan } from './scan.js';

export const liveKit = {
  name: 'livekit',
  sdks: [{ name: '@livekit/agents', tested: ['1.9'], least: '1.0' }],
  source: livekitScan,
  logs: [liveKitLogs],
  rules: [sayThrows],
  howToSpeak:
    'Use session.say, and first see that the session or the agent has a tts. With audio and no TTS it throws, even on a realtime model.',
} as const satisfies Framework;
