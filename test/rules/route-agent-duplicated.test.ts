import { ablScans } from '../support/abl.js';

ablScans('route-agent-duplicated', {
  'one name twice': [{ Desk: '', Tyres: 'AGENT: Desk\nGOAL: "Greet"\n' }, 'error route-agent-duplicated tyres:3'],
  'names that differ in case': [{ Desk: '', Tyres: 'AGENT: desk\nGOAL: "Greet"\n' }],
});
