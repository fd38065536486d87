import { expect, test } from 'vitest';
import { ablFindings, ablScans } from '../support/abl.js';
import { routed } from '../support/abl-routes.js';

const at = (line, severity = 'advice') => `${severity} route-switch-off-by-default desk:${line}`;

ablScans('route-switch-off-by-default', {
  'a value that must be there': [routed('ENABLED_WHEN: user.tier != "basic"'), at(5)],
  'one that may be unset': [routed('ENABLED_WHEN: user.tier IS NOT SET OR user.tier != "basic"')],
  'one that may be null': [routed('ENABLED_WHEN: user.tier == null')],
  'one that is not true': [routed('ENABLED_WHEN: env.CLOSED != true')],
  'a permission, which should be off': [routed('ENABLED_WHEN: user.is_admin == true')],
  'a permission that may be on': [routed('ENABLED_WHEN: user.is_admin != false'), at(5)],
});

test.each([
  ['user.is_admin == true', []],
  ['user.may_refund == true', [/^See that user.may_refund has a value/]],
  ['user.is_admin == true AND env.OPEN == true', [/^See that env.OPEN has a value/]],
  ['user.is_admin != false', [/^See that user.is_admin has a value.*== true/]],
])('no fix opens %s to everyone', async (condition, fixes) => {
  const findings = await ablFindings(routed(`ENABLED_WHEN: ${condition}`));
  const fixesOf = (id) => findings.filter(({ rule }) => rule === id).map(({ message }) => message.split('\n').at(-1));
  expect(fixesOf('route-switch-off-by-default')).toEqual(fixes.map((fix) => expect.stringMatching(fix)));
  expect(fixesOf('route-switch-all-off')).toEqual([expect.stringMatching(/^Add a route/)]);
});
