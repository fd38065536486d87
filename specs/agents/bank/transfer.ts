import { z } from 'zod';
import { sendToDesk, toPackage } from './desk.js';
import { closingLine, deskUnavailable } from './lines.js';
import { ALLOWLIST, collect, toSections } from './package.js';
import { stillToAsk } from './questions.js';
import { defineTool } from './session.js';

/** It has no gate, since a caller may ask for a person at any time, and no argument for a model to fill. */
export const transferToHuman = defineTool({
  name: 'transfer_to_human',
  description: 'Hands the call to a disputes specialist.',
  parameters: z.object({}),
  async execute(_, { state, send }) {
    const sections = toSections(collect(state, ALLOWLIST));
    if (!(await sendToDesk(toPackage(sections)))) {
      send(deskUnavailable);
      return { status: 'failed' };
    }
    const stillNeeds = stillToAsk(sections);
    send(closingLine(stillNeeds));
    return { status: 'transferred', desk_still_needs_to_ask: stillNeeds };
  },
});
