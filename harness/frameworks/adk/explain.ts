import { isUnder } from '../../json/path.js';
import type { Evidence } from '../../model/evidence.js';
import type { Sighting } from '../../rules/shared/questions.js';

/** The transfer reads the fact's key, in a session that the latest value did not reach. */
export function explainUnseen(
  _: Evidence,
  { path, question: { fact }, verdict: { went } }: Sighting,
): [cause: string, fix: string] | undefined {
  const { tool } = path.handoff!;
  const names = [fact, ...(went?.fate === 'saved' ? [went.to] : [])];
  const unseen = path.unseen?.findLast((read) => read.tool === tool && names.some((name) => isUnder(name, read.key)));
  if (!unseen) return undefined;
  const { key, cause } = unseen;
  const share = 'Put the agent in subAgents, where it shares the session, in place of the AgentTool';
  switch (cause) {
    case 'copied':
      return [
        `${tool} reads an AgentTool's session, which was copied at its first call, before ${key} was saved`,
        share,
      ];
    case 'confined':
      return [`${tool} reads it across an AgentTool, which passes no temp: key in or out`, share];
    case 'expired':
      return [
        `${tool} reads it in a later turn, and a temp: key lasts for one`,
        'Save it under a key that is not temporary',
      ];
  }
}
