import type { PlainTool, ToolContext } from 'deskcheck';
import { z } from 'zod';

interface Session {
  order?: string;
  remedy?: 'refund' | 'redelivery';
  address?: string;
  day?: string;
}

/** The desk's drop-down takes these tags. The contract's `labels` pin them, since no run can tell what a tag means. */
const TAGS = { refund: 'rtn_money_back', redelivery: 'rtn_send_again' };

const inWords = (day: string): string =>
  new Date(day).toLocaleDateString('en-GB', { day: 'numeric', month: 'long', timeZone: 'UTC' });

/** A tool that saves its arguments under their own names, and so writes over nothing that another call saves. */
function saving(name: string, shape: z.ZodRawShape, requires: string[] = []): PlainTool {
  const execute = (args: object, { state }: ToolContext): object => (Object.assign(state, args), { saved: true });
  return { name, parameters: z.object(shape), requires, execute };
}

export const pickOrder = saving('pick_order', { order: z.string() });
export const chooseRemedy = saving('choose_remedy', { remedy: z.enum(['refund', 'redelivery']) });
export const bookDelivery = saving('book_delivery', { address: z.string(), day: z.iso.date() }, ['remedy']);

export const transfer = {
  name: 'transfer_to_human',
  requires: ['order'],
  async execute(_: object, { state: { order, remedy, address, day } }: ToolContext<Session>): Promise<object> {
    // A customer who has changed to a refund may have booked a delivery first, and the desk must not send it.
    const delivery = remedy === 'redelivery' && day ? { address, day: inWords(day) } : undefined;
    const reply = await fetch('https://desk.example/tickets', {
      method: 'POST',
      headers: { 'Idempotency-Key': `return-${order}` },
      body: JSON.stringify({ order, tag: remedy && TAGS[remedy], delivery }),
    });
    return { transferred: reply.ok };
  },
};
