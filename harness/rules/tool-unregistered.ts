import { toolPlace } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const toolUnregistered: Rule = {
  id: 'tool-unregistered',
  severity: 'error',
  needs: 'runs',
  check: (evidence) =>
    (evidence.unregistered ?? []).map(({ tool, answer }) => ({
      fact: tool,
      place: toolPlace(evidence, tool),
      harm: `No customer can ever reach ${tool}: the model is offered it, but no tool is registered under that name.`,
      details: [['answer', answer]],
      fix: `Register it as ${tool}, or rename it in the model's list.`,
    })),
};
