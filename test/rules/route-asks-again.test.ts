import { ablScans, COMPLETES, entry, gathers, handoffs } from '../support/abl.js';

const Tyres = gathers('plate') + COMPLETES;
const desk = (...keys: string[]) => handoffs(entry('Tyres', ...keys)) + gathers('plate');
const [error, warning] = ['error', 'warning'].map((level) => `${level} route-asks-again desk:4 plate`);
const auto = desk('HISTORY: auto', 'SUMMARY: "A tyre job"');

ablScans('route-asks-again', {
  'no history': [{ Desk: desk('HISTORY: none'), Tyres }, error],
  'the field is passed': [{ Desk: desk('HISTORY: none', 'PASS: [plate]'), Tyres }],
  'the whole history': [{ Desk: desk(), Tyres }, warning],
  'auto with a summary': [{ Desk: auto, Tyres }, error],
  'auto to a scripted target': [{ Desk: auto, Tyres: `${Tyres}FLOW:\n  fit:\n    THEN: COMPLETE\n` }, warning],
  'an optional field': [{ Desk: desk('HISTORY: none'), Tyres: `${gathers('plate')}    required: false\n${COMPLETES}` }],
  'a route taken for want of the field': [{ Desk: desk('HISTORY: none', 'WHEN: plate IS NOT SET'), Tyres }],
  'a field gathered two agents before': [
    { Front: handoffs(entry('Desk')) + gathers('plate'), Desk: handoffs(entry('Tyres', 'HISTORY: none')), Tyres },
    error,
  ],
  'a field that only a sibling gathers': [
    {
      Desk: handoffs(entry('Tyres', 'HISTORY: none'), entry('Paint')),
      Paint: handoffs(entry('Desk')) + gathers('plate'),
      Tyres,
    },
  ],
  'a return to the agent that waits': [
    { Desk: desk('RETURN: true', 'PASS: [plate]'), Tyres: Tyres + handoffs(entry('Desk', 'HISTORY: none')) },
  ],
});
