import { onlySteers } from '../guess/keys.js';
import type { ScannedArgument, ScannedTool } from '../model/scan.js';
import { argumentName } from '../notation/fact-name.js';
import type { Rule } from './shared/rule.js';
import { savedBy, withoutContract } from './shared/source.js';

/** A tool that neither transfers nor saves is often a stub, or has its arguments shown by a user interface. */
function droppedBy(tool: ScannedTool): ScannedArgument[] {
  const unused = tool.arguments?.filter((argument) => argument.unused) ?? [];
  if (tool.transfer) return unused;
  return savedBy([tool]).length > 0 ? unused.filter(({ name }) => !onlySteers(name)) : [];
}

export const argumentDropped: Rule<'argument-dropped'> = {
  id: 'argument-dropped',
  severity: 'warning',
  description: 'What the model gathered goes nowhere.',
  needs: 'scan',
  check: withoutContract(({ tools }) =>
    tools.flatMap((tool) => {
      const dropped = droppedBy(tool);
      const [first] = dropped;
      if (!first) return [];
      const facts = dropped.map(({ name }) => argumentName(tool.name, [name]));
      const it = dropped.length > 1 ? 'them' : 'it';
      const loss = tool.transfer
        ? `the person who takes over never sees ${it}`
        : `the customer may be asked for ${it} again`;
      return {
        place: first,
        fact: facts[0],
        facts,
        harm: `${tool.name} asks the model for ${dropped.map(({ name }) => name).join(', ')} and at most logs ${it}, so ${loss}.`,
        fix: `${tool.transfer ? 'Send' : 'Save or use'} ${it}, or take ${it} out of the schema.`,
      };
    }),
  ),
};
