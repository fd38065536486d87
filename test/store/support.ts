import type { Contract } from '../../harness/index.js';
import { agentFiles, tool } from '../support/agent.js';

export const PIN = '739154';
export const PROMISE = 'The specialist will have your name.';
export const FIXTURE = 'generated/desk/lost-card.json';
export const APPROVAL = 'specs/desk.approved.json';

/** A sound agent with a secret, the time, a random id and wording. `pack` is the source of its package. */
export function bank({ pack = '{ name: state.name }', ...contract }: Partial<Contract> & { pack?: string } = {}) {
  return agentFiles({
    tools:
      tool('identify', `state.name = args.name; state.pin = args.pin; state.verified = args.pin === '${PIN}'`) +
      tool(
        'transfer',
        `return { package: ${pack}, at: new Date().toString(), id: crypto.randomUUID(), from: __dirname }`,
      ),
    files: { 'specs/line.txt': `${PROMISE}\n` },
    journeys: { 'lost card': [{ tool: 'identify', args: { name: 'Ada Obi', pin: PIN } }, 'transfer'] },
    questions: { name: { ask: 'Can I take your name?', fact: 'name' } },
    secrets: ['pin', 'identify(pin)'],
    wording: { confirm: { spoken: 'before', source: { file: 'line.txt' }, promises: ['name'] } },
    ...contract,
  });
}
