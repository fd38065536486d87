import type { Contract } from '../../harness/index.js';
import { checkAgent, listed } from '../support/agent.js';

export interface Desks extends Partial<Contract> {
  /** The source of the route's `inputFilter`, of the receiver's instructions, and of more fields for the sender. */
  filter?: string;
  instructions?: string;
  sender?: string;
}

/** Keeps the last messages of what came before, and the handoff's own call. */
export const keepingLast = (count: number) =>
  `(data) => ({ ...data, inputHistory: ${count > 0 ? `data.inputHistory.slice(-${count})` : '[]'}, preHandoffItems: [] })`;

const SHOWS_ORDER = '({ context }) => `Refund order ${context.order}.`';

/** Two OpenAI agents. The first learns an order, and hands off to the second. */
export function checkDesks({ filter, instructions = SHOWS_ORDER, sender = '', handoff, ...contract }: Desks) {
  return checkAgent({
    tools: `import { Agent, handoff, tool } from '@openai/agents'; import { z } from 'zod';
      const pick = tool({ name: 'pick', description: 'd', parameters: z.object({ order: z.string() }),
        execute: ({ order }, { context }) => { context.order = order; return 'ok'; } });
      const refunds = new Agent({ name: 'Refunds', instructions: ${instructions} });
      export const triage = new Agent({ name: 'Triage', tools: [pick], handoffs: [handoff(refunds, { inputFilter: ${filter} })], ${sender} });`,
    agent: { framework: 'openai-agents', module: '../agent/tools.ts' },
    journeys: {
      refund: [{ customer: 'It is order A-1042.' }, { tool: 'pick', args: { order: 'A-1042' } }, 'transfer_to_Refunds'],
    },
    handoff: { tool: 'transfer_to_Refunds', to: 'Refunds', package: { receiver: true }, ...handoff },
    questions: { order: { ask: 'Which order is it?', fact: 'pick(order)' } },
    ...contract,
  });
}

export const toldOf = async (desks: Desks) => listed(await checkDesks(desks));
