import { mayBeSameFact, onlySteers } from '../guess/keys.js';
import { firstOfEach } from '../json/lists.js';
import type { Account } from '../model/evidence.js';
import type { Scan, ScannedArgument, ScannedTool } from '../model/scan.js';
import { argumentName, parseArgument } from '../notation/fact-name.js';
import { scannedTool, toolPlace } from './shared/places.js';
import { factsLeft } from './shared/questions.js';
import type { Draft, Rule } from './shared/rule.js';
import { savedBy, toolsBeside, unsettled } from './shared/source.js';

/** A tool that neither transfers nor saves is often a stub, or has its arguments shown by a user interface. */
function droppedBy(scan: Scan, tool: ScannedTool): ScannedArgument[] {
  const unused = tool.arguments?.filter((argument) => argument.unused) ?? [];
  if (tool.transfer) {
    // A transfer that sends the whole session sends its own copy of all that the tools saved.
    const copies = tool.transfer.carries.some(({ key }) => key === null) ? savedBy(toolsBeside(scan, tool)) : [];
    return unused.filter(({ name }) => !copies.some(({ key }) => mayBeSameFact(name, key)));
  }
  return savedBy([tool]).length > 0 ? unused.filter(({ name }) => !onlySteers(name)) : [];
}

function draftOf(tool: string, facts: string[], isTransfer: boolean): Draft {
  const it = facts.length > 1 ? 'them' : 'it';
  const loss = isTransfer ? `the person who takes over never sees ${it}` : `the customer may be asked for ${it} again`;
  return {
    fact: facts[0],
    facts,
    harm: `${tool} asks the model for ${facts.map((fact) => parseArgument(fact)!.argument).join(', ')} and at most logs ${it}, so ${loss}.`,
    fix: `${isTransfer ? 'Send' : 'Save or use'} ${it}, or take ${it} out of the schema.`,
  };
}

export const argumentDropped: Rule<'argument-dropped'> = {
  id: 'argument-dropped',
  severity: 'warning',
  description: 'What the model gathered goes nowhere.',
  needs: 'runs',
  check(evidence) {
    const dropped = factsLeft(evidence, 'unaccounted').filter(({ isDropped }) => isDropped);
    const toolOf = ({ fact }: Account): string => parseArgument(fact)!.tool;
    return firstOfEach(dropped, toolOf).map((first) => {
      const { tool, argument } = parseArgument(first.fact)!;
      const facts = dropped.flatMap((account) => (toolOf(account) === tool ? account.fact : []));
      const entry = scannedTool(evidence, tool)?.arguments?.find(({ name }) => name === argument);
      return { ...draftOf(tool, facts, true), journey: first.journey, place: entry ?? toolPlace(evidence, tool) };
    });
  },
  inSource(evidence) {
    const isOpen = unsettled(evidence);
    return evidence.scan.tools.flatMap((tool) => {
      const dropped = droppedBy(evidence.scan, tool).filter(({ name }) => isOpen(argumentName(tool.name, [name])));
      const facts = dropped.map(({ name }) => argumentName(tool.name, [name]));
      return dropped.length > 0 ? { ...draftOf(tool.name, facts, tool.transfer !== undefined), place: dropped[0] } : [];
    });
  },
};
