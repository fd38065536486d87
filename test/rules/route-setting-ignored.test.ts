import { ablScans, COMPLETES, delegates, entry } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'error') => `${severity} route-setting-ignored desk:${line}`;

ablScans('route-setting-ignored', {
  'sound keys': [
    routed(
      'RETURN: true',
      'RESPOND: null',
      'CONTEXT:\n  pass: [plate]\n  summary: |\n    Job #1\n  history:\n    mode: last_n\n    count: 2',
    ),
  ],
  True: [routed('RETURN: True'), at(5)],
  'a quoted true': [routed('EXPECT_RETURN: "true"'), at(5)],
  'upper case on the route': [routed('PASS: [plate]')],
  'upper case in CONTEXT': [routed('CONTEXT:\n  PASS: [plate]'), at(6)],
  'a misspelt key in CONTEXT': [routed('CONTEXT:\n  passes: [plate]'), at(6, 'warning')],
  'a key in both places': [routed('HISTORY: none', 'CONTEXT:\n  history: full'), at(7, 'warning')],
  'set outside CONTEXT': [routed('set:\n  bay: 1'), at(5, 'warning')],
  'grants outside CONTEXT': [routed('MEMORY_GRANTS:\n  - path: user.tier'), at(5, 'warning')],
  'a summary block on the route': [routed('SUMMARY: |\n  Tyres'), at(5, 'warning')],
  ASYNC_TIMEOUT: [routed('ASYNC_TIMEOUT: 60'), at(5)],
  'a comment after a value': [routed('RETURN: true # wait'), at(5, 'warning')],
  'a line with no colon': [routed('RETURN true'), at(5, 'warning')],
  'a sound delegate': [
    { Desk: delegates(entry('Tyres', 'PURPOSE: "Quote"', 'USE_RESULT: quote', 'TIMEOUT: 5s')), Tyres: COMPLETES },
  ],
  "a delegate's ignored keys": [
    {
      Desk: delegates(entry('Tyres', 'HISTORY: full', 'ON_FAIL: CONTINUE', 'USE_RESULT: "Read it out"')),
      Tyres: COMPLETES,
    },
    at(5),
    at(6, 'warning'),
    at(7, 'warning'),
  ],
  'an indented section': [{ Desk: ' TOOLS:\n  quote() -> {fee: number}' }, at(3, 'warning')],
  'a section inside another': [{ Desk: '  HANDOFF:\n    - TO: Tyres' }, at(3, 'warning')],
  'a result that is set': [
    { Desk: 'TOOLS:\n  quote() -> {fee: number}\n    on_result:\n      set:\n        fee: result.fee' },
  ],
  'a result with no set': [
    { Desk: 'TOOLS:\n  quote() -> {fee: number}\n    on_result:\n      fee: result.fee' },
    at(5, 'warning'),
  ],
  'skill tags': [{ Desk: 'ESCALATE:\n  routing:\n    skill_tags: [tyres]' }, at(5)],
  'a SET block on completion': [{ Desk: `${COMPLETES}    SET:\n      done = true` }, at(5, 'warning')],
});
