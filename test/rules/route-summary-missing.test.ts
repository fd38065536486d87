import { expect, test } from 'vitest';
import { ablScans } from '../support/abl.js';
import { contractFinds, routed } from '../support/abl-routes.js';

const at = (line, severity = 'error') => `${severity} route-summary-missing desk:${line}`;

ablScans('route-summary-missing', {
  'a summary': [routed('HISTORY: summary_only', 'SUMMARY: "Tyres for {{plate}}"')],
  'no summary': [routed('HISTORY: summary_only'), at(5)],
  'a blank one': [routed('HISTORY: summary_only', 'SUMMARY: " "'), at(5)],
  'auto with a summary': [routed('HISTORY: auto', 'SUMMARY: "Tyres"')],
  'auto with none': [routed('HISTORY: auto'), at(5, 'warning')],
});

test("follows the project's default", async () => {
  expect(await contractFinds('route-summary-missing', routed(), { defaultHistory: 'auto' })).toEqual([
    at(4, 'warning'),
  ]);
});
