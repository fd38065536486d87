import { expect, test } from 'vitest';
import { ablFindings, ablScans, entry, handoffs } from '../support/abl.js';

const to = (...names: string[]) => handoffs(...names.map((name) => entry(name)));

ablScans('route-cycle', {
  'a hand-back past the parent': [
    { Desk: to('Bay'), Bay: to('Tyres'), Tyres: to('Desk') },
    'error route-cycle tyres:4',
  ],
  'a hand-back to the parent': [{ Desk: to('Bay'), Bay: to('Tyres', 'Desk'), Tyres: to('Bay') }],
  'a parent on one way only': [
    { Desk: to('Bay', 'Tyres'), Bay: to('Tyres'), Tyres: to('Desk') },
    'warning route-cycle tyres:4',
  ],
  'spokes that each hand back': [{ Desk: to('Bay', 'Tyres'), Bay: to('Desk'), Tyres: to('Desk') }],
  'two spokes that lead to each other': [{ Desk: to('Bay', 'Tyres'), Bay: to('Tyres'), Tyres: to('Bay') }],
});

test('25 agents that all lead to each other, whose paths could never be listed', async () => {
  const names = Array.from({ length: 25 }, (_, at) => `Bay${at}`);
  const agents = names.map((name) => [name, to(...names.filter((other) => other !== name))]);
  const cycles = (await ablFindings(Object.fromEntries(agents))).filter(({ rule }) => rule === 'route-cycle');
  // Only the entry agent's own routes have nothing before them.
  expect(cycles.map(({ severity }) => severity)).toEqual(Array(24 * 24).fill('warning'));
});
