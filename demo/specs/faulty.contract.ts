import { defineContract } from 'deskcheck';
import sound, { blockedDispute } from '../../specs/card-dispute.contract.js';

// The gate never opens, so the journey forces the call to show what would be sent.
const transfer = { tool: 'transfer_to_human', force: true };

export default defineContract({
  ...sound,
  agent: { framework: 'plain', module: '../agents/faulty/tools.ts' },
  journeys: { 'blocked dispute': [...blockedDispute, transfer] },
  handoff: { ...sound.handoff, screen: { module: '../agents/faulty/screen.ts', export: 'renderScreen' } },
  wording: {
    offer: {
      spoken: 'before',
      source: { module: '../agents/faulty/lines.ts', export: 'offer' },
      promises: 'everything',
    },
    closing: { spoken: 'after', source: { sent: true } },
  },
});
