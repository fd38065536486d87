import { defineContract } from 'deskcheck';

const find = { tool: 'find_customer', args: { customer_number: 'C-20417' } };
const verify = (pin?: string) => ({
  tool: 'verify_caller',
  args: { date_of_birth: '1984-03-19', ...(pin && { pin }) },
});
const choose = (kind: string) => ({ tool: 'choose_card', args: { kind } });
const dispute = (charge_id: string, ground: string, status: string) => ({
  tool: 'raise_dispute',
  args: { charge_id, ground },
  expect: { status },
});

/** The calls of a fully verified caller whose dispute needs a person, up to the transfer. */
export const blockedDispute = [
  find,
  verify('730519'),
  choose('debit'),
  'freeze_card',
  dispute('ch_501', 'not recognised', 'blocked'),
];

export default defineContract({
  agent: { framework: 'plain', module: './agents/bank/tools.ts' },
  backend: { 'POST https://desk.example/handoffs': { status: 201 } },
  journeys: {
    'blocked dispute': [...blockedDispute, 'transfer_to_human'],
    'corrected charge': [
      find,
      verify('730519'),
      choose('debit'),
      dispute('ch_501', 'not recognised', 'blocked'),
      dispute('ch_502', 'charged twice', 'filed'),
      'transfer_to_human',
    ],
    'forgotten PIN': [
      find,
      verify(),
      choose('credit'),
      dispute('ch_611', 'charged twice', 'blocked'),
      'transfer_to_human',
    ],
    'wrong PIN': [find, { ...verify('918246'), expect: { status: 'failed' } }, 'transfer_to_human'],
    'person at once': ['transfer_to_human'],
  },
  handoff: {
    tool: 'transfer_to_human',
    package: { request: 'POST https://desk.example/handoffs' },
    stillNeeds: 'desk_still_needs_to_ask',
    withheld: 'withheld',
    screen: { module: './agents/bank/screen.ts', export: 'renderScreen' },
    doNotAsk: 'Do not ask',
    maxBytes: 1024,
  },
  questions: {
    name: { ask: 'Can I take your name?', fact: 'customer_name', field: 'identity.name', spokenAs: 'your name' },
    'birth date': {
      ask: 'What is your date of birth?',
      fact: 'verification_tier',
      field: 'identity.tier',
      emptyValues: ['unverified'],
      spokenAs: 'your date of birth',
    },
    account: {
      ask: 'Which account is it?',
      fact: 'account_label',
      field: 'identity.account',
      spokenAs: 'which account',
    },
    purpose: { ask: 'What are you calling about?', fact: 'goal', field: 'goal.purpose', spokenAs: 'why you called' },
    tried: { ask: 'What have you tried?', fact: 'attempts', field: 'attempts', spokenAs: 'what you tried' },
    charge: {
      ask: 'Which charge is it?',
      fact: 'disputed_txn_label',
      field: 'goal.details.charge',
      spokenAs: 'which charge',
    },
    ground: {
      ask: 'What is wrong with it?',
      fact: 'dispute_ground',
      field: 'goal.details.ground',
      spokenAs: 'what went wrong',
    },
    stage: { ask: 'Has it been filed?', fact: 'goal_stage', field: 'goal.stage', spokenAs: 'how far you got' },
  },
  secrets: ['date_of_birth', 'card_number', 'verify_caller(date_of_birth)', 'verify_caller(pin)'],
  reveals: { card_number: ['identity.account'] },
  internal: {
    customer_number: 'The key for look-ups. The desk searches by name and card.',
    failed_checks: 'Counts towards the lock-out. The desk sees the outcome under attempts.',
  },
  rules: { 'fact-partial': 'error' },
  wording: {
    offer: {
      spoken: 'before',
      source: { module: './agents/bank/lines.ts', export: 'offer' },
      promises: ['account', 'charge'],
    },
    closing: { spoken: 'after', source: { sent: true } },
  },
});
