import type { PlainTool, ToolContext } from 'deskcheck';
import { z } from 'zod';
import * as lines from './lines.js';

const CLAIMS = 'https://claims.example/claims';

/** The switch. With RECEIPTS=model the reference is only in the result, and the model may end the turn without it. */
const sendsReceipts = process.env.RECEIPTS !== 'model';

type Outcome = { status: 'filed'; reference: string } | { status: 'pending' | 'refused' };

async function outcomeOf(reply: Response): Promise<Outcome> {
  if (!reply.ok) return { status: 'refused' };
  const { reference } = (await reply.json()) as { reference?: string };
  return reference ? { status: 'filed', reference } : { status: 'pending' };
}

/** The line is made from the outcome that is returned, so the two cannot disagree. */
function tell(outcome: Outcome, { send }: ToolContext): Outcome {
  if (sendsReceipts) send(outcome.status === 'filed' ? lines.filed(outcome.reference) : lines[outcome.status]);
  return outcome;
}

export const draftClaim: PlainTool<{ policy: string; loss: string }> = {
  name: 'draft_claim',
  parameters: z.object({ policy: z.string(), loss: z.string() }),
  execute({ policy, loss }, { memory }) {
    memory.set('draft', { policy, loss });
    return { status: 'drafted' };
  },
};

export const submitClaim: PlainTool = {
  name: 'submit_claim',
  requires: ['draft'],
  async execute(_, context) {
    const body = JSON.stringify(context.memory.get('draft'));
    return tell(await outcomeOf(await fetch(CLAIMS, { method: 'POST', body })), context);
  },
};

export const checkClaim: PlainTool = {
  name: 'check_claim',
  requires: ['draft'],
  async execute(_, context) {
    const { policy } = context.memory.get('draft') as { policy: string };
    const outcome = await outcomeOf(await fetch(`${CLAIMS}/latest?${new URLSearchParams({ policy })}`));
    // A look-up that fails says nothing of the claim, which is still in the queue.
    return tell(outcome.status === 'refused' ? { status: 'pending' } : outcome, context);
  },
};
