import { expect, test } from 'vitest';
import { checkAgent } from '../support/agent.js';
import { CLAIMS, claims, SOUND, twins } from './receipts.js';

const finds = 'receipt-wrong';
const TYPED = "if (ok) send('Your reference is CLM-40817.');";

twins({
  'the id of the draft': { broken: "if (ok) send('Your reference is DRAFT-77A1.');", finds, sound: SOUND },
  'a character lost in spelling it out': {
    broken: "if (ok) send([...reference.slice(0, -1)].join(' '));",
    finds,
    sound: "if (ok) send([...reference].join(' '));",
  },
  'a field that is not there': {
    broken: 'if (ok) send(`Your reference is ${reply.reference}.`);',
    finds,
    sound: SOUND,
  },
  'a typed reference that happens to match the stub': { broken: TYPED, finds, sound: SOUND },
  'the first claim’s reference, on a second claim': {
    top: 'let count = 100;',
    result: '{ status, reference: ok ? `CLM-${count}` : undefined }',
    backend: { [CLAIMS]: { json: {} } },
    broken: 'count++; state.first ??= `CLM-${count}`; if (ok) send(`It is ${state.first}.`);',
    finds,
    sound: 'count++; if (ok) send(`It is CLM-${count}.`);',
  },
  'a tool that ignores a failed request': {
    broken: { say: 'send(`Your reference is ${reference}.`);', result: "{ status: 'filed', reference }" },
    finds: `warning ${finds}`,
    sound: SOUND,
  },
});

test('shows both references, and the variation', async () => {
  const { findings } = await checkAgent(claims({ say: TYPED }));
  const [{ file, journey, message }] = findings;
  expect(`${file} ${journey}\n${message}`).toMatchInlineSnapshot(`
    "agent/tools.ts filed
    The customer is given another reference than the one that submit returned, and nobody will find their case by it.
    when        the action returns another reference
    returned    CLM-40818
    code says   "Your reference is CLM-40817."
    Build the receipt from the action's own result, once that is known to be a success."
  `);
});
