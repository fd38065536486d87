import { coveredBy } from '../../../notation/fact-name.js';
import { child, descendants, isNamed, namesIn, textOf } from '../project/tree.js';
import type { Agent, Entry, Project } from '../project/types.js';
import type { Grade } from './network-types.js';

const BUILT_IN = new Set(
  (
    'intent input routing _metadata env config caller session user system channel ' +
    'user_id session_id tenant_id project_id handoff_from _handoff_summary'
  ).split(' '),
);

/** When passed, each is the customer's current message, unless the caller has such a variable. */
export const MESSAGE_NAMES = new Set(
  'request user_request customer_request query message utterance latest_user_utterance'.split(' '),
);

export function rootName(name: string): string {
  return name.split(/[.[]/)[0]!;
}

export function entriesIn({ handoffs, delegates }: Agent): Entry[] {
  return [...handoffs, ...delegates];
}

/** The names that an entry gives its target: what it passes, sets and grants. */
export function namesGiven({ passes, sets, node }: Entry): string[] {
  const grants = child(child(node, 'context'), 'memory_grants') ?? child(node, 'memory_grants');
  const paths = descendants(grants).flatMap((grant) => (isNamed(grant, 'path') ? textOf(grant)! : []));
  return [...[...passes, ...sets, ...namesIn(grants)].map(({ text }) => text), ...paths];
}

/** Whether a variable is the name, holds it, or is part of it. */
function overlaps(variable: string, name: string): boolean {
  const isInside = (inner: string, outer: string): boolean =>
    inner.startsWith(outer) && /^[.[]?$/.test(inner.charAt(outer.length));
  return isInside(name, variable) || isInside(variable, name);
}

/** Grades a name, which may be dotted. `inputs` are the contract's `routes.inputs`. */
export function gradeOf(project: Project, agent: Agent, name: string, inputs: readonly string[] = []): Grade {
  const own = agent.sources.filter((source) => overlaps(source.name, name));
  if (BUILT_IN.has(rootName(name)) || coveredBy(inputs, name) || own.some(({ grade }) => grade === 'written'))
    return 'written';
  const brings = (entry: Entry): boolean =>
    entry.to.text === agent.name && namesGiven(entry).some((given) => overlaps(given, name));
  if (project.agents.some((other) => entriesIn(other).some(brings))) return 'received';
  return own.length > 0 ? 'declared' : 'none';
}
