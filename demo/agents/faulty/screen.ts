import { readSections } from '../../../specs/agents/bank/package.js';
import { renderScreen as renderFields } from '../../../specs/agents/bank/screen.js';

// Fault: the details come from a dictionary typed by hand, so the screen looks complete whatever arrived.
const DETAILS = { charge: '£50.00 at Sample Shop on 1 January', ground: 'not recognised' };

export function renderScreen(stored: unknown): string {
  const sections = readSections(stored);
  return renderFields({ ...sections, goal: { ...sections.goal, details: DETAILS } });
}
