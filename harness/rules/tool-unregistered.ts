import type { SourceEvidence } from '../model/evidence.js';
import { toolPlace } from './shared/places.js';
import type { Draft, Rule } from './shared/rule.js';

function about(tool: string): Draft {
  return {
    fact: tool,
    harm: `No customer can ever reach ${tool}: the model is offered it, but no tool is registered under that name.`,
    fix: `Register it as ${tool}, or rename it in the model's list.`,
  };
}

/** Only the scan of a folder finds a dispatcher by itself. With a contract, its tools are called instead. */
function inSource({ scan: { homeMade: [way] = [] } }: SourceEvidence): Draft[] {
  return (way?.unregistered ?? []).map(({ name, ...place }) => ({
    ...about(name),
    place,
    details: [['not in', `${way!.dispatch.name}   ${way!.dispatch.file}`]],
    severity: 'warning',
  }));
}

export const toolUnregistered: Rule<'tool-unregistered'> = {
  id: 'tool-unregistered',
  severity: 'error',
  description: 'No customer can reach a tool.',
  needs: 'scan',
  check: (evidence) => [
    ...(evidence.unregistered ?? []).map(({ tool, answer }): Draft => ({
      ...about(tool),
      place: toolPlace(evidence, tool),
      details: [['answer', answer]],
    })),
    ...inSource(evidence),
  ],
};
