export default {
  agent: { framework: 'plain', module: '../agent/tools.js' },
  explore: { runs: 40 },
  journeys: {
    'Café meal': [
      { customer: 'Ada Obi, and my PIN is seven three nine one five four.' },
      { tool: 'identify', args: { name: 'Ada Obi', pin: '739154' } },
      { tool: 'pick_seat', args: { seat: '14C' } },
      { tool: 'add_meal', args: { meal: 'Vegan' } },
      'transfer',
    ],
  },
  handoff: { tool: 'transfer', package: { result: 'package' } },
  questions: {
    name: { ask: 'Can I take your name?', fact: 'name', spokenAs: 'your name' },
    seat: { ask: 'Which seat?', fact: 'seat' },
    meal: { ask: 'Which meal?', fact: 'meal', field: 'meal' },
  },
  secrets: ['pin', 'identify(pin)'],
  wording: {
    offer: { spoken: 'before', source: { text: 'They will have your name.' }, promises: ['name'] },
    wide: { spoken: 'before', source: { text: 'They will have your seat.' }, promises: ['seat'] },
  },
};
