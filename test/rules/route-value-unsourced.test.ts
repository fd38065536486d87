import { ablScans, COMPLETES, declares, delegates, entry, gathers, handoffs } from '../support/abl.js';

const passes = (name: string, to = 'Tyres') => handoffs(entry(to, `PASS: [${name}]`));
const Tyres = COMPLETES;
const summary = handoffs(entry('Tyres', 'SUMMARY: "For {{plate | upper}}{{#if note}}, {{note}}{{/if}}"'));
const completes = 'COMPLETE:\n  - WHEN: jobs.all(job, job.done)\n';

ablScans('route-value-unsourced', {
  'a name with no source': [{ Desk: passes('plate'), Tyres }, 'error route-value-unsourced desk:5 plate'],
  'a gathered name': [{ Desk: passes('plate') + gathers('plate'), Tyres }],
  'a declared name': [
    { Desk: passes('plate') + declares('plate'), Tyres },
    'advice route-value-unsourced desk:5 plate',
  ],
  'built-in names': [{ Desk: passes('user_request, user_id, _metadata.plan'), Tyres }],
  'a received name': [{ Desk: passes('plate', 'Bay') + gathers('plate'), Bay: passes('plate'), Tyres }],
  'a name that an earlier agent gathers and keeps': [
    { Desk: handoffs(entry('Bay')) + gathers('plate'), Bay: passes('plate'), Tyres },
    'error route-value-unsourced bay:5 plate',
  ],
  'a name that an earlier agent sets': [
    { Desk: `${handoffs(entry('Bay'))}ON_START:\n  SET: site = "north"\n`, Bay: passes('site'), Tyres },
    'warning route-value-unsourced bay:5 site',
  ],
  "a delegate's input": [
    { Desk: delegates(entry('Tyres', 'INPUT:\n  reg: plate')), Tyres },
    'error route-value-unsourced desk:6 plate',
  ],
  'a summary with a blank': [{ Desk: summary, Tyres }, 'warning route-value-unsourced desk:5 plate'],
  'a summary that is filled': [{ Desk: summary + gathers('plate'), Tyres }],
  'completing on an unknown name': [{ Desk: completes }, 'warning route-value-unsourced desk:4 jobs'],
  'completing on a declared name': [{ Desk: completes + declares('jobs') }],
});
