import { ablScans, COMPLETES, delegates, entry, gathers, handoffs } from '../support/abl.js';

const Desk = delegates(entry('Pricer'));

ablScans('route-delegate-stuck', {
  'a field that is not given': [{ Desk, Pricer: gathers('size') }, 'error route-delegate-stuck desk:4 size'],
  'a field that is given': [
    { Desk: delegates(entry('Pricer', 'INPUT:\n  size: tyre')) + gathers('tyre'), Pricer: gathers('size') },
  ],
  'a field with a default': [{ Desk, Pricer: `${gathers('size')}    default: 16\n` }],
  'a permanent handoff': [
    { Desk, Pricer: handoffs(entry('Tyres')), Tyres: COMPLETES },
    'error route-delegate-stuck desk:4',
  ],
  'a handoff that returns': [{ Desk, Pricer: handoffs(entry('Tyres', 'RETURN: true')), Tyres: COMPLETES }],
});
