import { expect, test } from 'vitest';
import { pairs, save } from '../probe/cases.js';
import { helpDesk, OPEN, TICKET } from '../support/desk.js';
import { agent, scanMessages, scans, tool, transfer } from './source.js';

const logged = agent(transfer('console.log(input.reason); return { team: input.team };', ['team', 'reason']));

scans({
  'an argument that a transfer only logs': [logged, 'argument-dropped transfer_to_human(reason)'],
  'one that it sends': [agent(transfer('return { ...input };', ['team', 'reason']))],
  'one that a tool saves the others without': [
    agent(tool('pick', 'trip.port = input.port;', ['port', 'day'])),
    'argument-dropped pick(day)',
  ],
  'one that only steers the model': [agent(tool('pick', 'trip.port = input.port;', ['port', 'reasoning']))],
  'one that a stub ignores': [agent(tool('weather', 'return "Sunny";', ['port']))],
  'one that a handler takes from its dispatcher': [
    `export const specs = [{ name: 'transfer_call', parameters: { type: 'object', properties: { to: { type: 'string' } } } }];
     export function dispatch(name, args) { return { transfer_call: () => dial(args.to) }[name](); }`,
  ],
});

test('says who loses it', async () => {
  expect(await scanMessages(logged)).toMatchInlineSnapshot(`
    "warning agent.ts:2
    transfer_to_human asks the model for reason and at most logs it, so the person who takes over never sees it.
    Send it, or take it out of the schema."
  `);
});

pairs(
  {
    'in a run, one that is logged and echoed to the model': {
      steps: [save('Lisbon'), { tool: 'transfer', args: { reason: 'A late refund' } }],
      broken: { transfer: `console.log(args.reason); ${OPEN} return 'Passed on: ' + args.reason;` },
      finds: ['argument-dropped transfer(reason)'],
      sound: { transfer: `await must('tickets', { ...${TICKET}, ...args });` },
    },
    'in a run, one of which the handler has its own copy': {
      broken: { steps: [save('Lisbon'), { tool: 'transfer', args: { seat: '14C' } }] },
      finds: ['argument-dropped transfer(seat)'],
      sound: { steps: [save('Lisbon'), { tool: 'transfer', args: { town: 'Lisbon' } }] },
    },
  },
  helpDesk,
);
