import { z } from 'zod';
import { chargesOn, customerByNumber } from './records.js';
import { defineTool, forgetCharge, forgetCustomer, recordAttempt } from './session.js';

const MAX_FAILED_CHECKS = 3;

export const findCustomer = defineTool({
  name: 'find_customer',
  description: 'Finds the caller by the customer number on their statement.',
  parameters: z.object({ customer_number: z.string() }),
  execute({ customer_number }, { state }) {
    const customer = customerByNumber(customer_number);
    if (!customer) return { status: 'not_found' };
    if (state.customer_number !== customer.number) forgetCustomer(state);
    state.customer_number = customer.number;
    state.customer_name = customer.name;
    state.date_of_birth = customer.born;
    return { status: 'found' };
  },
});

export const verifyCaller = defineTool({
  name: 'verify_caller',
  description: "Checks the caller's date of birth and, if they know it, their telephone PIN.",
  parameters: z.object({ date_of_birth: z.iso.date(), pin: z.string().optional() }),
  requires: ['customer_number'],
  execute({ date_of_birth, pin }, { state }) {
    const failures = state.failed_checks ?? 0;
    if (failures >= MAX_FAILED_CHECKS) return { status: 'locked' };
    const pinMatches = pin === undefined || pin === customerByNumber(state.customer_number)?.pin;
    if (date_of_birth !== state.date_of_birth || !pinMatches) {
      state.failed_checks = failures + 1;
      state.verification_tier = 'unverified';
      recordAttempt(state, 'Identity check', 'failed');
      return { status: 'failed' };
    }
    state.verification_tier = pin === undefined ? 'basic' : 'full';
    recordAttempt(state, 'Identity check', 'passed');
    return { status: 'passed' };
  },
});

export const chooseCard = defineTool({
  name: 'choose_card',
  description: 'Picks the card that the call is about, and lists its recent charges to a verified caller.',
  parameters: z.object({ kind: z.enum(['debit', 'credit']) }),
  requires: ['customer_number'],
  execute({ kind }, { state }) {
    const card = customerByNumber(state.customer_number)?.cards.find((candidate) => candidate.kind === kind);
    if (!card) return { status: 'not_found' };
    if (state.account_label !== card.account) forgetCharge(state);
    state.account_label = card.account;
    state.card_number = card.number;
    return { status: 'chosen', charges: state.verification_tier === 'unverified' ? [] : card.charges };
  },
});

export const freezeCard = defineTool({
  name: 'freeze_card',
  description: 'Stops new payments on the chosen card.',
  parameters: z.object({}),
  requires: ['account_label'],
  execute(_, { state }) {
    const isAllowed = state.verification_tier !== 'unverified';
    recordAttempt(state, `Card freeze (${state.account_label})`, isAllowed ? 'done' : 'refused, not verified');
    return { status: isAllowed ? 'frozen' : 'refused' };
  },
});

export const raiseDispute = defineTool({
  name: 'raise_dispute',
  description: 'Disputes a charge on the chosen card. A second call amends the dispute.',
  parameters: z.object({
    charge_id: z.string(),
    ground: z.enum(['not recognised', 'charged twice', 'goods not received']),
  }),
  requires: ['account_label'],
  execute({ charge_id, ground }, { state }) {
    const charge = chargesOn(state.customer_number, state.account_label).find(({ id }) => id === charge_id);
    if (!charge) return { status: 'not_found' };
    const obstacle =
      state.verification_tier !== 'full' ? 'PIN not confirmed' : ground === 'not recognised' && 'possible fraud';
    state.goal = 'Dispute a card charge';
    state.goal_stage = obstacle ? 'blocked' : 'filed';
    state.disputed_txn_label = charge.label;
    state.dispute_ground = ground;
    recordAttempt(state, 'Dispute', obstacle ? `refused, ${obstacle}` : 'accepted');
    return { status: state.goal_stage };
  },
});
