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

/** A skill's `requires` stops routing. Whether it also stops a call from one of these skills is not documented. */
export function callerOf(skills: Skill[], { id }: Skill): string | undefined {
  return skills.find((other) => other.id !== id && !other.isDisabled && [...other.calls, ...other.links].includes(id))
    ?.id;
}
