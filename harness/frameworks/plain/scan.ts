import type { FrameworkScan } from '../../scan/js/framework.js';

/** Tools that are plain objects, and home-made agents in general, MCP servers among them. */
export const plainScan: FrameworkScan = {
  name: 'plain',
  packages: [],
  toolParameters: ['arguments', 'context', 'context'],
  calls: {
    tool: { definesTool: true },
    addTool: { definesTool: true },
    defineTool: { definesTool: true },
    registerTool: { definesTool: true },
  },
  gates: { requires: 'keys' },
};
