import { defineContract } from 'deskcheck';

const order = { tool: 'pick_order', args: { order: 'A-1042' } };
const choose = (remedy: string) => ({ tool: 'choose_remedy', args: { remedy } });
const book = { tool: 'book_delivery', args: { address: '14 Quarry Lane', day: '2026-03-09' } };
const when = { remedy: 'redelivery' };

export default defineContract({
  agent: { framework: 'plain', module: './agents/returns/tools.ts' },
  backend: { 'POST https://desk.example/tickets': { status: 201, json: { id: 'T-1' } } },
  journeys: {
    redelivery: [{ together: [order, choose('redelivery')] }, book, 'transfer_to_human'],
    'refund after all': [order, choose('redelivery'), book, choose('refund'), 'transfer_to_human'],
  },
  handoff: { tool: 'transfer_to_human', package: { request: 'POST https://desk.example/tickets' } },
  questions: {
    order: { ask: 'Which order is it?', fact: 'order', field: 'order' },
    remedy: {
      ask: 'Your money back, or another one?',
      fact: 'remedy',
      field: 'tag',
      labels: { refund: 'rtn_money_back', redelivery: 'rtn_send_again' },
    },
    address: { ask: 'Where shall we send it?', fact: 'address', field: 'delivery.address', when },
    day: { ask: 'Which day suits you?', fact: 'day', field: 'delivery.day', when },
  },
  rules: { 'fact-partial': 'error' },
});
