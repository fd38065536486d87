import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { documentOf, toMarkdown } from '../../harness/report/review/index.js';
import { agentFiles, checkAgent, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { agent, screen } from './support.js';

const pageOf = (report) => toMarkdown(documentOf(report));
/** The page down to the end of what is being signed. */
const topOf = (report) => pageOf(report).split('## What the tests found')[0];
const top = async (given) => topOf(await checkAgent(agent(given)));
const offer = (text: string, promises = ['city']) => ({ offer: { spoken: 'before', source: { text }, promises } });

test('a false promise stands first, with what is asked again, the words, and a line that would be true', async () => {
  const questions = { city: { ask: 'Which city?', fact: 'city' }, tier: { ask: 'Which tier?', fact: 'tier' } };
  const wording = offer('One moment. My colleague is up to speed.');
  expect(await top({ start: { tier: 'gold' }, questions, wording })).toMatchInlineSnapshot(`
    "# Launch review: desk

    ## ❌ Not ready to launch

    Do not sign yet. Send this page to an engineer, who has 1 fault to mend.

    ## What you are signing

    ### The customer is told

    #### ❌ Cannot be approved: Said before the transfer

    > One moment. My colleague is up to speed.

    ❌ Not true: The desk will ask again: “Which tier?”

    “up to speed” reads as a promise of everything.

    This would be true: “I'll pass on your city. My colleague may ask for other details.”

    The contract says that no model rewords it. The engineers call it “offer”.

    ### The desk gets

    | The desk needs | It gets |
    | --- | --- |
    | Which tier? | ❌ Asked again<br>Nothing. The agent had “gold”. |
    | Which city? | Lisbon |

    From the test conversation “plain”.

    "
  `);
});

test('a true line that lacks only approval is ready for it', async () => {
  const page = await top({ wording: offer('They will have your city.') });
  expect(page).toContain('## ⚠️ Ready for your approval');
  expect(page).toContain('✅ True of the transfer: The desk gets the answer to “Which city?”');
});

test('what changed since the approval is marked, in a variant too', async () => {
  const saying = (line: string) =>
    agentFiles(
      agent({
        transfer: `send(state.city ? 'They have your city.' : '${line}'); return { package: { city: state.city } };`,
        wording: { closing: { spoken: 'after', source: { sent: true } } },
        explore: { runs: 10 },
      }),
    );
  const { dir, write } = project(saying('They may ask for your city.'));
  await approve({ cwd: dir });
  expect(topOf(await check({ cwd: dir }))).toContain('#### ✅ Approved: Said after the transfer');
  write(saying('Your refund is guaranteed.'));
  const page = topOf(await check({ cwd: dir }));
  expect(page).toContain(
    '#### ⚠️ Changed since approval: Said after the transfer\n\n> ⚠️ New: Your refund is guaranteed.',
  );
  expect(page).toContain('- No longer said: “They may ask for your city.”');
  expect(page).toContain('> They have your city.');
});

test.each([
  [
    'a near miss',
    { wording: offer("You probably won't need to repeat yourself.") },
    "⚠️ Read closely: A customer may hear “won't need to repeat yourself”",
  ],
  [
    'a line in a result',
    {
      transfer: "return { package: { city: state.city }, say: 'Please hold.' };",
      wording: { hint: { spoken: 'after', source: { result: 'say' } } },
    },
    '⚠️ May be reworded',
  ],
  [
    'a promise that no wording covers',
    { transfer: "send('They have everything.'); return { package: { queue: 1 } };" },
    '> They have everything.\n\n❌ Not true: The desk will ask: “Which city?”',
  ],
  [
    'a line that rests on an unknown',
    {
      transfer: 'if (!/^Lisbon$/.test(state.city)) throw 1; return { package: { city: state.city } };',
      wording: offer('They will have your city.'),
    },
    '⚠️ Not proved: No test could tell whether the desk gets: “Which city?”',
  ],
  [
    'a wrong value',
    { transfer: "return { package: { city: 'Sample City' } };" },
    '“Sample City”. The agent had “Lisbon”.',
  ],
])('the signer is shown %s', async (_, given, text) => {
  expect(await top(given)).toContain(text);
});

test('where no customer can reach the transfer, no fact is said to reach the desk', async () => {
  const report = await checkAgent(
    agent({
      tools:
        tool('save', 'state.city = args.city;') +
        tool('transfer', 'return { package: { city: state.city } };', "requires: ['vetted']"),
      journeys: {
        plain: [
          { tool: 'save', args: { city: 'Lisbon' } },
          { tool: 'transfer', force: true },
        ],
      },
      secrets: [],
      wording: offer('They will have your city.'),
    }),
  );
  const page = pageOf(report);
  expect(page).toContain('❌ Not true: No customer can get as far as the transfer.');
  expect(page).toContain('| 0 of 1<br>❌ No transfer: 1 |');
  expect(page).not.toMatch(/Lisbon|Arrives|would be true/);
});

test.each([
  [
    'a package',
    { transfer: "return { package: { city: state.city, caller: { isVip: true, tags: ['a', 'b'], note: null } } };" },
  ],
  ['a screen that is data', screen("({ city: sent.city, caller: { isVip: true, tags: ['a', 'b'], note: null } })")],
])('%s is shown as a form, and not as JSON', async (_, given) => {
  const page = pageOf(await checkAgent(agent(given)));
  expect(page).toContain(
    '| City | Lisbon |\n| Caller › is vip | Yes |\n| Caller › tags | a, b |\n| Caller › note | (empty) |',
  );
});
