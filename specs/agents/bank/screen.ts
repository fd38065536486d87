import { readSections, type Sections } from './package.js';
import { doNotAsk, stillToAsk } from './questions.js';

const PERMITS: Record<string, string> = {
  basic: 'discuss charges, freeze a card',
  full: 'discuss charges, freeze a card, file a dispute',
};

export function summaryOf({ identity, goal }: Sections): string {
  const request = goal.purpose ? `wants to ${goal.purpose.toLowerCase()}` : 'has not said why they called';
  return `${identity.name ?? 'An unknown caller'} ${request}.`;
}

/** What the specialist sees. It is worked out from the fields on each read, so it cannot drift from them. */
export function renderScreen(stored: unknown): string {
  const sections = readSections(stored);
  const { identity, goal, attempts, withheld } = sections;
  const rows = {
    Summary: summaryOf(sections),
    Caller: identity.name,
    Tier: identity.tier,
    Permits: PERMITS[identity.tier] ?? 'nothing until verified',
    Account: identity.account,
    Purpose: goal.purpose,
    Charge: goal.details.charge,
    Ground: goal.details.ground,
    Stage: goal.stage,
    Tried: attempts.map(({ action, outcome }) => `${action}: ${outcome}`).join('; '),
    Withheld: withheld.join(', '),
    'Do not ask': doNotAsk(sections).join(', '),
    'Still ask': stillToAsk(sections).join(', '),
  };
  return Object.entries(rows)
    .map(([label, value]) => `${label.padEnd(12)}${value || '-'}`)
    .join('\n');
}
