import { expect, test } from 'vitest';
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
