import { defineContract } from 'deskcheck';

const chosen = [
  { tool: 'find_policy', args: { number: 'HOME-5521', passcode: '730519' } },
  { set: { 'renew_policy.cover': 'combined' } },
];

export default defineContract({
  agent: { framework: 'rasa', root: './agents/renewals' },
  journeys: {
    renewed: [...chosen, 'renew', 'transfer_to_adviser'],
    'second thoughts': [...chosen, { tool: 'renew', confirm: false }, 'transfer_to_adviser'],
  },
  handoff: { tool: 'transfer_to_adviser', package: { result: 'package' } },
  questions: {
    name: { ask: 'Can I take your name?', fact: 'customer_name' },
    policy: { ask: 'What is your policy number?', fact: 'policy_number' },
    cover: { ask: 'Which cover do you want?', fact: 'cover' },
  },
  secrets: ['find_policy(passcode)'],
  receipts: [{ tool: 'renew', reference: 'reference', match: { status: 'renewed' } }],
});
