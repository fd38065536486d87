import { same } from '../../json/values.js';
import type { Spec } from '../../model/contract.js';
import type { Json, JsonObject } from '../../model/json.js';
import { keysIn, parseCondition } from './project/condition.js';
import { conversationWrites, fieldFor } from './project/memory.js';
import { stepsAfter } from './project/steps.js';
import type { Field, Project } from './project/types.js';

const TYPES: Record<string, string> = { text: 'string', int: 'integer', float: 'number', list: 'array' };

function schemaOf({ attributes: { type, enum_values: values } }: Field): JsonObject | undefined {
  if (Array.isArray(values) && values.length > 0) return { enum: values };
  return Object.hasOwn(TYPES, String(type)) ? { type: TYPES[String(type)]! } : undefined;
}

/**
 * What a `set` step may give each field: what its type allows if the conversation fills it, and otherwise the literals
 * of the `set_memory` steps that no tool call brings with it. Those count only where a journey or a gate needs them.
 */
export function setSchemasOf({ journeys }: Spec, project: Project): Record<string, JsonObject> {
  const steps = Object.values(journeys).flatMap((journey) => journey.steps);
  const needed = new Set(steps.flatMap((step) => ('set' in step ? Object.keys(step.set) : [])));
  const literals = new Map<string, Json[]>();
  for (const skill of project.skills.filter(({ isDisabled }) => !isDisabled)) {
    const gates = [skill, ...skill.constraints].flatMap(({ requires }) =>
      requires ? parseCondition(requires.text, project.settings) : [],
    );
    for (const key of gates.flatMap(keysIn)) needed.add(fieldFor(project, key, skill.id)?.fact ?? key);
    const brought = skill.steps.flatMap(({ tool }) => (tool ? stepsAfter(skill, tool.text) : []));
    for (const { text, value } of skill.steps.flatMap((step) => (brought.includes(step) ? [] : step.sets))) {
      const fact = fieldFor(project, text, skill.id)?.fact;
      const known = literals.get(fact ?? '') ?? [];
      if (fact && !known.some((other) => same(other, value))) literals.set(fact, [...known, value]);
    }
  }
  const filled = conversationWrites(project).map(({ field }) => field);
  return Object.fromEntries([
    ...[...literals].flatMap(([fact, values]) =>
      needed.has(fact) && !filled.some((field) => field.fact === fact) ? [[fact, { enum: values }]] : [],
    ),
    ...filled.flatMap((field) => (schemaOf(field) ? [[field.fact, schemaOf(field)]] : [])),
  ]);
}
