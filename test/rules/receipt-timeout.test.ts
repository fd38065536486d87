import { expect, test } from 'vitest';
import { checkAgent } from '../support/agent.js';
import { alsoWith, claims, told, twins } from './receipts.js';

const finds = 'receipt-timeout';
/** 200 characters, and so 6 s. */
const say = "if (ok) send(`${reference} `.padEnd(200, 'x'));";

twins({
  'a limit under twice the spoken time': {
    say,
    broken: { voice: { limit: 11.9 } },
    finds,
    sound: { voice: { limit: 12 } },
  },
  'another margin': {
    say,
    broken: { voice: { limit: 12, margin: 3 } },
    finds,
    sound: { voice: { limit: 6, margin: 1 } },
  },
  'another pace': {
    say,
    broken: { voice: { limit: 12, seconds: 4 } },
    finds,
    sound: { voice: { limit: 6, characters: 200 } },
  },
  'a refusal that is longer than the receipt': {
    ...alsoWith({ status: 'refused' }),
    say: "send(ok ? reference : 'Sorry. '.repeat(40));",
    broken: { voice: { limit: 10 } },
    finds,
    sound: {},
  },
});

test('gives the times and the limit that would do', async () => {
  const { findings } = await checkAgent(claims({ voice: { limit: 2 } }));
  expect(findings[0].message).toMatchInlineSnapshot(`
    "submit may time out while it speaks its receipt. The action stands, and the customer is told that it failed or is asked to do it again.
    code says   "Your claim is filed. Its reference is CLM-40817."
    takes       1.44 s, for 48 characters
    limit       2 s
    Raise the limit to at least 3 s, or shorten the receipt."
  `);
});

test('with no limit to compare, it cannot be checked', async () => {
  expect(await told({ voice: true })).toMatchInlineSnapshot(`
    [
      "contract-invalid: specs/desk.contract.ts: voice: the tools' time limit is not known. Give it in seconds, as in { limit: 10 }.",
    ]
  `);
});
