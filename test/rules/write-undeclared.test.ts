import { expect, test } from 'vitest';
import { gated, gets, mantleFindings, mantleScans, pyTool, sets } from '../support/rasa.js';

const pick = (key) => [pyTool('pick', sets(key))];
const imports = { front: 'import_tools: [pick]' };
const owner = { public: { port: '' } };

mantleScans({
  'a field of the skill': [{ skills: { book: { ...owner, tools: pick('port') } } }],
  'a field of the project, by its full name': [
    { memory: { port: '' }, skills: { book: { tools: pick('project.port') } } },
  ],
  'a key that is declared nowhere': [{ skills: { book: { tools: pick('port') } } }, 'error write-undeclared port'],
  'is one fault with its read and its gate': [
    {
      skills: {
        book: { front: gated('sail', 'session.book.port'), tools: [...pick('port'), pyTool('sail', gets('port'))] },
      },
    },
    'error write-undeclared port',
  ],
  "another skill's field, by its bare name": [
    { skills: { book: owner, pay: { tools: pick('port') } } },
    'error write-undeclared port',
  ],
  "another skill's field, by its full name": [
    { skills: { book: owner, pay: { tools: pick('book.port') } } },
    'warning write-undeclared port',
  ],
  'a skill that writable_by lists': [
    { memory: { port: 'writable_by: [book]' }, skills: { book: { tools: pick('port') } } },
  ],
  'a skill that it does not': [
    { memory: { port: 'writable_by: [pay]' }, skills: { book: { tools: pick('port') } } },
    'error write-undeclared port',
  ],
  'an immutable field': [
    { memory: { port: 'immutable: true' }, skills: { book: { tools: pick('port') } } },
    'error write-undeclared port',
  ],
  'a shared tool, in an importer without the field': [
    { shared: pick('port'), skills: { book: { ...imports, ...owner }, pay: imports } },
    'warning write-undeclared port',
  ],
  'a shared tool that a local one hides there': [
    { shared: pick('port'), skills: { book: { ...imports, ...owner }, pay: { ...imports, tools: [pyTool('pick')] } } },
  ],
  'a disabled skill': [{ skills: { book: { front: 'disabled: true', tools: pick('port') } } }],
  'a step': [
    { skills: { book: { body: ':::ordered_block id=main\nsteps:\n  - set_memory: { port: Oban }\n:::' } } },
    'error write-undeclared port',
  ],
});

test('says when the rule is inferred', async () => {
  const [finding] = await mantleFindings({ skills: { book: owner, pay: { tools: pick('book.port') } } });
  expect(finding.message).toMatchInlineSnapshot(`
    "pick writes port, which is another skill's field, so the engine refuses it and the value is lost.
    active skill   pay
    declared       skills/book/memory.yml:3   book
    basis          this engine rule is inferred, not documented
    Write it from book, or declare it for the whole project."
  `);
});
