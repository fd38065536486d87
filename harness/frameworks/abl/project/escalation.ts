import { child, namesIn } from './tree.js';
import type { Agent } from './types.js';

/**
 * Whether an agent has the `ESCALATE` that the vendor's guide to handoffs gives as the way to a person: one that lists
 * `context_for_human` and has no trigger. An agent with a flow escalates only where a step says so.
 */
export function escalatesUntriggered({ sections }: Agent): boolean {
  const own = sections.filter(({ key }) => key === 'ESCALATE');
  const hasTrigger = own.some(
    (section) => child(section, 'triggers')?.children.length || section.children.some(({ isItem }) => isItem),
  );
  const hasContext = own.some((section) => namesIn(child(section, 'context_for_human')).length > 0);
  return hasContext && !hasTrigger && !sections.some(({ key }) => key === 'FLOW');
}
