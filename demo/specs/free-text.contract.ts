import { defineContract } from 'deskcheck';
import sound, { blockedDispute } from '../../specs/card-dispute.contract.js';

// The package has no sections, so any part of it may answer.
const questions = Object.entries(sound.questions ?? {}).map(([id, { field, ...question }]) => [id, question]);

export default defineContract({
  ...sound,
  agent: { framework: 'plain', module: '../agents/free-text/tools.ts' },
  journeys: {
    'blocked dispute': [
      ...blockedDispute,
      { tool: 'transfer_to_human', args: { reason: 'Caller needs a specialist' } },
    ],
  },
  handoff: {
    tool: 'transfer_to_human',
    package: sound.handoff?.package,
    screen: { module: '../agents/free-text/screen.ts', export: 'renderScreen' },
  },
  questions: Object.fromEntries(questions),
  reveals: {},
  wording: {},
});
