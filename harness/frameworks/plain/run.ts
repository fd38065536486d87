import type { LiveTool, PlainTool, RunFramework, ToolContext } from '../../model/framework.js';
import { listOf } from '../../value/text.js';
import { findExported } from '../exports.js';
import { jsonSchemaOf, parseArguments } from '../schema.js';

function isSet({ state }: ToolContext, key: string): boolean {
  const nested = (): unknown => key.split('.').reduce<unknown>((owner, part) => Object(owner)[part], state);
  const value = state[key] ?? nested();
  return Array.isArray(value) ? value.length > 0 : Boolean(value) || value === 0;
}

function toLiveTool(key: string, tool: PlainTool<unknown>, context: ToolContext): LiveTool {
  const requires = listOf(tool.requires);
  return {
    name: tool.name ?? key,
    requires,
    schema: () => jsonSchemaOf(tool.parameters),
    isOpen: () => requires.every((name) => isSet(context, name)),
    call: async (args) => tool.execute(await parseArguments(tool.parameters, args), context),
  };
}

const plain: RunFramework = {
  tools: (exported, { context }) =>
    findExported<PlainTool<unknown>>(exported, (value) => typeof (value as PlainTool).execute === 'function').map(
      ([key, tool]) => toLiveTool(key, tool, context),
    ),
};

export default plain;
