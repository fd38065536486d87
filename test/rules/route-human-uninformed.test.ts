import { ablScans, gathers } from '../support/abl.js';

const lists = (names: string) => ({ Desk: `ESCALATE:\n  context_for_human: [${names}]\n${gathers('plate')}` });

ablScans('route-human-uninformed', {
  'an empty list': [lists(''), 'warning route-human-uninformed desk:3'],
  'a gathered name': [lists('plate')],
  'a name with no source': [lists('plate, fee'), 'warning route-human-uninformed desk:4 fee'],
  'the history': [lists('conversation_history'), 'advice route-human-uninformed desk:4 conversation_history'],
});
