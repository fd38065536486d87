import type { Sections } from './package.js';
import { topicsOf } from './questions.js';

/** Spoken before the package exists, so it promises only what arrives on every path. */
export const offer =
  "I can put you through to a specialist. If we've settled the account or the charge, I'll pass that on. Shall I?";

export const deskUnavailable = "I'm sorry, I couldn't reach a specialist. Please try again in a few minutes.";

/** Spoken once the desk has the package, so it can say exactly what is missing. */
export function closingLine(stillNeeds: string[]): string {
  if (stillNeeds.length === 0) return "You're through. The specialist has everything, so you won't need to repeat it.";
  return `You're through. The specialist will still ask: ${new Intl.ListFormat('en-GB').format(topicsOf(stillNeeds))}.`;
}

/** The subject line in the desk's queue. No model writes it, so it cannot carry a secret or a guess. */
export function reasonLine({ identity, goal }: Sections): string {
  const request = goal.purpose ?? 'Asked for a person';
  return [request, goal.stage, `verification ${identity.tier}`].filter(Boolean).join('; ');
}
