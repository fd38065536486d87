import { ablScans, declares, delegates, entry, handoffs } from '../support/abl.js';

const Desk = handoffs(entry('Tyres', 'RETURN: true', 'ON_RETURN:\n  MAP:\n    fee: price'));

ablScans('route-return-unknown', {
  'a map written backwards': [{ Desk, Tyres: declares('price') }, 'error route-return-unknown desk:8 fee'],
  "the target's name on the left": [{ Desk, Tyres: declares('fee') }],
  'a delegate': [
    { Desk: delegates(entry('Tyres', 'RETURNS:\n  fee: price')), Tyres: '' },
    'warning route-return-unknown desk:6 fee',
  ],
});
