import type { Sketch } from '../probe/cases.js';
import { tool } from './agent.js';

const API = 'https://desk.example';
export const TICKETS = `POST ${API}/tickets`;
export const NOTES = `POST ${API}/tickets/*/notes`;
export const CONTACTS = `POST ${API}/contacts`;

/** `post` gives the reply, and `must` gives its body or throws. */
export const CLIENT = `
const post = (path, body, headers, method = 'POST') =>
  fetch(path.includes('//') ? path : '${API}/' + path, { method, headers, body: JSON.stringify(body) });
const must = async (...args) => {
  const reply = await post(...args);
  if (!reply.ok) throw new Error('Refused');
  return reply.json();
};
`;

export const TICKET = '{ call: state.call, city: state.city }';
export const OPEN = `const { id } = await must('tickets', ${TICKET});`;

/** A help desk with tickets, notes and contacts. The session starts with the call's id. */
export const helpDesk = {
  top: CLIENT,
  start: { call: 'CA-3071' },
  backend: {
    [TICKETS]: { status: 201, json: { id: 'T-9001' } },
    [NOTES]: { json: {} },
    [CONTACTS]: { json: { id: 'C-4410' } },
  },
  handoff: { package: { request: TICKETS } },
  transfer: `${OPEN} return { ok: true, id };`,
} satisfies Sketch;

/** The same, with more backend entries. */
export const alsoAnswering = (backend: Sketch['backend']) => ({ backend: { ...helpDesk.backend, ...backend } });

/** The same desk's agent with a PIN to check. `also` is what else its `verify` does. */
export const verifying = (also = '', more = '') =>
  ({
    top: CLIENT + more + tool('verify', `state.pin = args.pin; state.verified = args.pin === '4821'; ${also}`),
    steps: [{ tool: 'save', args: { value: 'Lisbon' } }, { tool: 'verify', args: { pin: '4821' } }, 'transfer'],
    secrets: ['pin'],
  }) satisfies Sketch;
