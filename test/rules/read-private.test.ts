import { expect, test } from 'vitest';
import { gets, mantleFindings, mantleScans, pyTool } from '../support/rasa.js';

const book = { public: { port: 'llm_settable: true' }, private: { berth: 'llm_settable: true' } };
const reading = (key) => ({ skills: { book, pay: { tools: [pyTool('charge', gets(key))] } } });
const imports = { front: 'import_tools: [charge]' };

mantleScans({
  'a public field, by its full name': [reading('book.port')],
  'a public field, by its bare name': [reading('port'), 'warning read-private port'],
  'a private field, by its full name': [reading('book.berth'), 'error read-private berth'],
  'a private field, by its bare name': [reading('berth'), 'error read-private berth'],
  'a private field, by its owner': [{ skills: { book: { ...book, tools: [pyTool('charge', gets('berth'))] } } }],
  'a key that is declared nowhere': [reading('cabin'), 'warning read-private cabin'],
  "the engine's own": [reading('system.language')],
  'a shared tool that one importer can use': [
    { shared: [pyTool('charge', gets('berth'))], skills: { book: { ...book, ...imports }, pay: imports } },
  ],
  'a token': [{ skills: { book, pay: { body: 'Say @memory.book.berth.' } } }, 'error read-private berth'],
  'a condition': [{ skills: { book, pay: { body: 'if: session.book.berth\nSay so.' } } }, 'error read-private berth'],
  'a comment': [{ skills: { book, pay: { front: '# requires: session.book.berth' } } }],
  'a placeholder, in the skill that sends it': [
    {
      skills: {
        book: { ...book, responses: { utter_berth: 'Berth {berth}.' } },
        pay: { front: 'utter:\n  - utter_berth: { on: activate }' },
      },
    },
    'error read-private berth',
  ],
  'a placeholder of a form that is not known': [
    { skills: { book: { ...book, responses: { utter_port: 'To {session.port}.' } } } },
  ],
});

test('gives the spelling that would work', async () => {
  expect((await mantleFindings(reading('port')))[0].message).toMatchInlineSnapshot(`
    "charge reads port, without naming book, whose field it is, so it never gets the value.
    active skill   pay
    declared       skills/book/memory.yml:3   book
    basis          this engine rule is inferred, not documented
    Read book.port."
  `);
});
