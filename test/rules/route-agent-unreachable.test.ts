import { ablScans, COMPLETES, delegates, entry, handoffs } from '../support/abl.js';

ablScans('route-agent-unreachable', {
  'two agents that lead only to each other': [
    { Desk: '', Tyres: handoffs(entry('Paint')), Paint: handoffs(entry('Tyres')) },
    'warning route-agent-unreachable paint:1',
    'warning route-agent-unreachable tyres:1',
  ],
  'a route, a delegate and a hook': [
    {
      Desk: handoffs(entry('Tyres')) + delegates(entry('Pricer')),
      Tyres: 'ON_START:\n  HANDOFF: Paint\n',
      Pricer: '',
      Paint: COMPLETES,
    },
  ],
});
