import { ablScans, COMPLETES, declares, entry, gathers, handoffs } from '../support/abl.js';

const Desk = handoffs(entry('Tyres', 'PASS: [plate]')) + gathers('plate');

ablScans('route-pass-undeclared', {
  'another name in the target': [
    { Desk, Tyres: gathers('reg') + COMPLETES },
    'advice route-pass-undeclared desk:5 plate',
  ],
  'the same name': [{ Desk, Tyres: declares('plate') + COMPLETES }],
});
