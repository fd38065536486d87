import type { BlockStep, Skill } from './types.js';

/** The steps that the engine takes by itself after an `execute_tool` step: writes and responses, in a straight line. */
export function stepsAfter({ steps }: Skill, tool: string): BlockStep[] {
  const first = steps.findIndex((step) => step.tool?.text === tool);
  if (first < 0) return [];
  const rest = steps.slice(first + 1);
  const end = rest.findIndex((step, at) => {
    const isOwn = !step.tool && !step.collect && (step.sets.length > 0 || step.response);
    return steps[first + at]!.jumps || step.block !== steps[first]!.block || !isOwn;
  });
  return end < 0 ? rest : rest.slice(0, end);
}
