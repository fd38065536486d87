import type { Callback, FrameworkScan, Members } from '../../scan/js/framework.js';
import { routes } from './scan-routes.js';

const runtime: Members = { state: 'snapshot' };
const node: Callback = { role: 'node', parameters: ['snapshot'] };
const reader: Callback = { role: 'reader', parameters: ['snapshot'] };

export const langgraphScan: FrameworkScan = {
  name: 'langgraph',
  packages: ['@langchain/langgraph', '@langchain/core', 'langchain'],
  toolParameters: ['other', runtime],
  calls: {
    tool: { definesTool: true },
    DynamicTool: { definesTool: true },
    DynamicStructuredTool: { definesTool: true },
    addNode: { callback: node, isDistinctive: true },
    addSequence: { callback: node, isDistinctive: true },
    addConditionalEdges: { callback: reader, isDistinctive: true },
    Command: { update: 'update' },
    getCurrentTaskInput: { returns: 'snapshot' },
    createAgent: { provides: ['messages'] },
    createReactAgent: { provides: ['messages'] },
    ToolNode: { provides: ['messages'] },
    Root: { declaresKeys: true },
    invoke: { seed: 0 },
    stream: { seed: 0 },
    streamEvents: { seed: 0 },
    updateState: { seed: 1 },
  },
  callbacks: {
    prompt: reader,
    stateModifier: reader,
    preModelHook: node,
    postModelHook: node,
    beforeAgent: node,
    beforeModel: node,
    afterModel: node,
    afterAgent: node,
    wrapModelCall: { role: 'reader', parameters: [runtime] },
    wrapToolCall: { role: 'reader', parameters: [runtime] },
  },
  types: { ToolRuntime: runtime },
  routes,
};
