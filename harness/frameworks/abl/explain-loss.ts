import type { Evidence } from '../../model/evidence.js';
import type { Sighting } from '../../rules/shared/questions.js';

/** A route runs no code: it gives what it lists. */
export function explainLoss(
  _: Evidence,
  { path, question: { fact }, verdict }: Sighting,
): [cause: string, fix: string] | undefined {
  if (!['never-read', 'dropped'].includes(verdict.stop!.kind)) return undefined;
  if (path.handoff!.tool === 'escalate' || path.receiver?.to === 'human')
    return [
      'neither the transcript nor the metadata has it',
      `Pass ${fact} to the agent that escalates, and put it in routing.metadata`,
    ];
  return [
    `the route to ${path.receiver?.to ?? path.handoff!.tool} does not give it`,
    `Pass ${fact} on each route along the way`,
  ];
}
