import { expect, test } from 'vitest';
import { agent, scanMessages, scans, transfer } from './source.js';

const brief = 'const brief = { why: input.why, queue: "ferry" };';
const logged = agent(transfer(`${brief} console.log(brief); return "Done";`, ['why']));
const FINDS = ['payload-unsent brief', 'argument-dropped transfer_to_human(why)'];

scans({
  'a payload that is only logged': [logged, ...FINDS],
  'one that is filled in and forgotten': [agent(transfer(`${brief} brief.at = 1;`, ['why'])), ...FINDS],
  'one in a helper': [agent(`function notify(input) { ${brief} }`, transfer('notify(input);', ['why'])), ...FINDS],
  'one that is sent': [agent(transfer(`${brief} await fetch(url, { body: JSON.stringify(brief) });`, ['why']))],
  'one that is returned': [agent(transfer(`${brief} return { brief };`, ['why']))],
  'a line that a logger puts together': [
    agent(
      'const logger = { info(text) { const entry = { text, at: Date.now() }; console.log(entry); } };',
      transfer('logger.info("Transfer");'),
    ),
  ],
});

test('points at the payload', async () => {
  expect(await scanMessages(logged)).toMatchInlineSnapshot(`
    "warning agent.ts:2
    transfer_to_human builds brief and at most logs it, so the person who takes over starts without it.
    Send brief to the desk, or return it to the code that does.

    warning agent.ts:2
    transfer_to_human asks the model for why and at most logs it, so the person who takes over never sees it.
    Send it, or take it out of the schema."
  `);
});
