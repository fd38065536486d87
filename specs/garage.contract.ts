import { defineContract, type Step } from 'deskcheck';

const opening = (customer: string, category: string): Step[] => [
  { customer: 'Hello, my car is KT19 XRB.' },
  { set: { plate: 'KT19 XRB' } },
  { customer },
  { set: { 'intent.category': category } },
];

const routed = (to: string, history: string, messages: number, asks: string[]) => ({
  tool: 'route',
  expect: { outcome: 'success', to, history, messages, asks },
});

export default defineContract({
  agent: { framework: 'abl', root: './agents/garage' },
  routes: { reasons: { 'Front_Desk -> Complaints': "The manager needs the driver's own words." } },
  journeys: {
    tyres: [...opening('I have a flat.', 'tyres'), routed('Tyre_Bay', 'none', 0, ['tyre_size'])],
    service: [...opening('It is due a service.', 'service'), routed('Bookings', 'summary_only', 0, ['day'])],
    noise: [...opening('It squeals when I brake.', 'noise'), routed('Diagnostics', 'last_4', 3, ['mileage'])],
    price: [
      ...opening('What would new brake pads cost?', 'price'),
      routed('Estimates', 'summary_only', 0, ['job']),
      { set: { job: 'brake pads', price: 140 } },
      { tool: 'complete', expect: { to: 'Front_Desk', mapped: ['quoted_price'] } },
      { tool: 'route', expect: { outcome: 'none' } },
    ],
    'handed back': [
      ...opening('I have a flat.', 'tyres'),
      'Tyre_Bay',
      { customer: 'Actually, I would rather book a service.' },
      { set: { 'intent.category': 'service' } },
      { tool: 'Front_Desk', expect: { outcome: 'success', history: 'last_2', asks: [] } },
      routed('Bookings', 'summary_only', 0, ['day']),
    ],
    complaint: [
      ...opening('The clutch you fitted is slipping.', 'complaint'),
      routed('Complaints', 'full', 3, ['invoice']),
      { customer: 'The invoice is INV-48213.' },
      { set: { invoice: 'INV-48213' } },
      { tool: 'escalate', expect: { outcome: 'success', queue: 'manager', priority: 'high' } },
    ],
  },
  handoff: { tool: 'escalate', package: { receiver: true }, history: 'all' },
  questions: {
    plate: { ask: 'What is the registration?', fact: 'plate' },
    invoice: { ask: 'What is the invoice number?', fact: 'invoice' },
  },
});
