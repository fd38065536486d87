import { unique } from '../../../json/lists.js';
import type { Spec } from '../../../model/contract.js';
import { descendants } from '../project/tree.js';
import type { Project } from '../project/types.js';
import { entriesIn, namesGiven } from '../scan/grades.js';

/** What the platform gives every agent, apart from what it makes of each turn. */
export const PLATFORM_NAMES =
  '_metadata env config caller session user system channel user_id session_id tenant_id project_id'.split(' ');

/** The names that a `set` step may give a value. */
export function settableIn({ agents }: Project, { modelSets, routes }: Spec): string[] {
  const code = agents.flatMap(({ sections }) => sections.flatMap((section) => descendants(section)));
  return unique([
    ...modelSets,
    ...(routes?.inputs ?? []),
    ...PLATFORM_NAMES,
    'intent.category',
    ...code.flatMap(({ raw }) => raw.match(/\b(intent|routing)(\.\w+)+/g) ?? []),
    ...agents.flatMap((agent) => agent.sources.map(({ name }) => name)),
    ...agents.flatMap(entriesIn).flatMap(namesGiven),
  ]);
}
