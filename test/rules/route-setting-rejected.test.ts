import { ablScans, COMPLETES, delegates, entry, handoffs } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'error') => `${severity} route-setting-rejected desk:${line}`;

ablScans('route-setting-rejected', {
  'each action': [
    {
      Desk: handoffs(
        ...['continue', 'ESCALATE', 'RESPOND "Closed."'].map((action) => entry('Tyres', `ON_FAILURE: ${action}`)),
      ),
      Tyres: COMPLETES,
    },
  ],
  'a bare string for an action': [routed('ON_FAILURE: "We are closed."'), at(5)],
  'a sentence that starts like an action': [routed('ON_FAILURE: "Response times are long."'), at(5)],
  "a delegate's retry": [{ Desk: delegates(entry('Tyres', 'ON_FAILURE: retry')), Tyres: COMPLETES }, at(5, 'warning')],
  'a switch on the channel': [routed('ENABLED_WHEN: channel.type == "voice"')],
  'a switch on the intent': [routed('ENABLED_WHEN: intent.category == "tyres"'), at(5)],
  'a switch in prose': [routed('ENABLED_WHEN: "The bay is open"'), at(5)],
  'an empty switch': [routed('ENABLED_WHEN:'), at(5)],
  'three equals signs': [routed('WHEN: plate === "A1"'), at(5)],
  'three equals signs in a string': [routed('WHEN: plate == "==="')],
  'the old grant': [routed('CONTEXT:\n  grant_memory: [user.tier]'), at(6)],
  'a MODE': [{ Desk: 'MODE: reasoning' }, at(3)],
  'a ROUTING, on which the documents disagree': [{ Desk: 'ROUTING:\n  - tyres -> Tyres' }, at(3, 'warning')],
  'an entry with no target': [{ Desk: 'HANDOFF:\n  - TOO: Tyres\n    WHEN: true' }, at(4, 'warning')],
});
