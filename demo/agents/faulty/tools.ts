// The sound agent's tools with a transfer that is wrong on purpose. Each fault is marked.
import { z } from 'zod';
import { sendToDesk, toPackage } from '../../../specs/agents/bank/desk.js';
import { deskUnavailable } from '../../../specs/agents/bank/lines.js';
import { collect, toSections } from '../../../specs/agents/bank/package.js';
import { OPENING_QUESTIONS } from '../../../specs/agents/bank/questions.js';
import { defineTool, type Context, type Session } from '../../../specs/agents/bank/session.js';
import { closing } from './lines.js';

export * from '../../../specs/agents/bank/self-service.js';

interface AssumedSession extends Session {
  dispute_amount?: string;
  dispute_merchant?: string;
  dispute_date?: string;
}

// Fault: raise_dispute saves the charge as disputed_txn_label. Nothing writes the last three keys.
const ALLOWLIST = [
  'customer_name',
  'verification_tier',
  'account_label',
  'goal',
  'goal_stage',
  'dispute_ground',
  'attempts',
  'dispute_amount',
  'dispute_merchant',
  'dispute_date',
] as const;

export const transferToHuman = defineTool({
  name: 'transfer_to_human',
  description: 'Hands the call to a disputes specialist.',
  parameters: z.object({}),
  // Fault: nothing sets this key, so the model is never offered the tool.
  requires: ['transfer_agreed'],
  async execute(_, { state, send }: Context<AssumedSession>) {
    const facts = collect(state, ALLOWLIST);
    const charge = [facts.dispute_amount, facts.dispute_merchant, facts.dispute_date].filter(Boolean).join(', ');
    const sections = toSections({ ...facts, disputed_txn_label: charge || undefined });
    if (!(await sendToDesk(toPackage(sections)))) {
      send(deskUnavailable);
      return { status: 'failed' };
    }
    // Fault: the list asks only whether five fields are filled, and the charge is not among them.
    const stillNeeds = OPENING_QUESTIONS.filter((question) => !question.isAnswered(sections)).map(({ id }) => id);
    // Fault: the promise is made whatever the list holds.
    send(closing);
    return { status: 'transferred', desk_still_needs_to_ask: stillNeeds };
  },
});
