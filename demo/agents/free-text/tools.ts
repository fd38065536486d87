// The sound agent's tools with the usual first draft of a transfer: the model writes one line, and that is all.
import { z } from 'zod';
import { sendToDesk } from '../../../specs/agents/bank/desk.js';
import { defineTool } from '../../../specs/agents/bank/session.js';

export * from '../../../specs/agents/bank/self-service.js';

export const transferToHuman = defineTool({
  name: 'transfer_to_human',
  description: 'Hands the call to a disputes specialist.',
  parameters: z.object({ reason: z.string() }),
  async execute({ reason }) {
    return { status: (await sendToDesk({ reason })) ? 'transferred' : 'failed' };
  },
});
