import type { FrameworkScan, Members } from '../../scan/js/framework.js';

// Version 7 renamed `experimental_context` to `context`.
const options: Members = { context: 'state', experimental_context: 'state' };

export const aiSdkScan: FrameworkScan = {
  name: 'ai-sdk',
  packages: ['ai', '@ai-sdk/provider-utils'],
  toolParameters: ['other', options],
  calls: {
    tool: { definesTool: true },
    dynamicTool: { definesTool: true },
    generateText: { seed: 'experimental_context' },
    streamText: { seed: 'experimental_context' },
    ToolLoopAgent: { seed: 'experimental_context' },
  },
  callbacks: {
    needsApproval: { role: 'reader', parameters: ['other', options] },
    prepareStep: { role: 'reader', parameters: [options] },
  },
  types: { ToolCallOptions: options, ToolExecutionOptions: options },
};
