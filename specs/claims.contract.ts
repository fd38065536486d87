import { defineContract } from 'deskcheck';

const submit = (status: string) => [
  { customer: 'A pipe burst under my sink. My policy is HOME-5521.' },
  { tool: 'draft_claim', args: { policy: 'HOME-5521', loss: 'Burst pipe under the sink' } },
  { customer: 'Yes, please file it.' },
  { tool: 'submit_claim', expect: { status } },
];

export default defineContract({
  agent: { framework: 'plain', module: './agents/claims/tools.ts' },
  backend: {
    'POST https://claims.example/claims': { status: 201, json: { reference: 'CLM-40817' } },
    'GET https://claims.example/claims/latest': { json: { reference: 'CLM-52296' } },
  },
  journeys: {
    filed: submit('filed'),
    'queued, then filed': {
      backend: { 'POST https://claims.example/claims': { status: 202, json: {} } },
      steps: [...submit('pending'), { customer: 'Did it go through?' }, 'check_claim'],
    },
    'lapsed policy': { backend: { 'POST https://claims.example/claims': { status: 422 } }, steps: submit('refused') },
  },
  receipts: [
    { tool: 'submit_claim', reference: 'reference', match: { status: 'filed' } },
    { tool: 'check_claim', reference: 'reference', match: { status: 'filed' } },
  ],
  voice: { limit: 10 },
  wording: { receipt: { spoken: 'after', source: { receipt: 'submit_claim' } } },
});
