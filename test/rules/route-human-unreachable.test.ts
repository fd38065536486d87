import { ablScans, COMPLETES, entry, handoffs } from '../support/abl.js';

const trigger = '  triggers:\n    - WHEN: input contains "person"\n      REASON: "Asked for a person"\n';
const routing = '  routing:\n    queue: garage\n';
const escalates = `ESCALATE:\n${trigger}${routing}`;
const context = 'ESCALATE:\n  context_for_human:\n    - user_id\n';
const [warning, advice] = ['warning route-human-unreachable desk:3', 'advice route-human-unreachable desk:1'];

ablScans('route-human-unreachable', {
  'a trigger and a routing': [{ Desk: escalates }],
  'no trigger': [{ Desk: `ESCALATE:\n${routing}` }, warning],
  'a step in place of a trigger': [{ Desk: `ESCALATE:\n${routing}FLOW:\n  give_up:\n    THEN: ESCALATE\n` }],
  'only context, as the guide to handoffs has it': [{ Desk: context }, 'advice route-human-unreachable desk:3'],
  'only context, in a flow': [{ Desk: `${context}FLOW:\n  ask:\n    THEN: COMPLETE\n` }, warning, warning],
  'no routing': [{ Desk: `ESCALATE:\n${trigger}` }, warning],
  'only an agent that is never reached escalates': [{ Desk: '', Tyres: escalates }, advice],
  'only a failure escalates': [{ Desk: handoffs(entry('Tyres', 'ON_FAILURE: ESCALATE')), Tyres: COMPLETES }, advice],
});
