import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { alsoAnswering, helpDesk, verifying } from '../support/desk.js';

const finds = ['secret-exposed pin'];
const asking = (what: string) =>
  verifying(
    `await post('https://ai.example/v1/run', { model: 'small', prompt: 'Summarise ' + JSON.stringify(${what}) });`,
  );
const CHECK = "state.verified = (await must('https://id.example/match', args)).same;";

pairs(
  {
    'in a log': {
      broken: verifying('console.log("Checking", args);'),
      finds,
      sound: verifying('console.log(state.verified);'),
    },
    "in a model's prompt": { broken: asking('state'), finds, sound: asking('state.city') },
    'in a result that the model did not supply it to': {
      ...verifying('return args;'),
      broken: { transfer: helpDesk.transfer.replace('id };', 'id, pin: state.pin };') },
      finds,
      sound: {},
    },
    'on another host than the one that checks it': {
      broken: verifying(`${CHECK} await post('https://crm.example/visits', args);`),
      finds,
      sound: verifying(CHECK),
    },
  },
  { ...helpDesk, ...alsoAnswering({ 'POST https://*': { json: { same: true } } }) },
);

test('points at the line that logs it', async () => {
  expect(await messages('secret-exposed', { ...helpDesk, ...verifying('console.log("Checking", args);') }))
    .toMatchInlineSnapshot(`
    "warning agent/tools.ts
    The customer's secret pin is logged, so whoever reads the logs could act as the customer.
    shown in   what is printed
    Log the outcome, and not the value."
  `);
});
