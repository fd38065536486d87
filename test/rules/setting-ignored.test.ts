import { expect, test } from 'vitest';
import { gated, mantleFindings, mantleScans, pyTool } from '../support/rasa.js';

const book = (skill, files = {}) => ({ skills: { book: { tools: [pyTool('sail')], ...skill } }, files });
const at = (line, file = 'skills/book/skill.md') => `warning setting-ignored ${file}:${line}`;
const memory = (text) => book({}, { 'skills/book/memory.yml': text });
const confirmed = (text) =>
  book({
    front: `tool_constraints:\n  - sail:\n      requires_confirmation: { ${text} }`,
    responses: { utter_ask: 'Sail?' },
  });
const port = { public: { port: 'llm_settable: true' } };
const block = (step) => `:::ordered_block id=main\nsteps:\n  - ${step}\n:::`;
const sending = (...lines) => book({ tools: [pyTool('sail', ...lines)] });

mantleScans({
  'top-level settings': [book({}, { 'agent.yml': 'agent: { id: a }\ntool_timeout: 30\nrules: [Be brief.]' })],
  'nested settings': [
    book({}, { 'agent.yml': 'agent:\n  tool_timeout: 30\n  rules: [Be brief.]' }),
    at(2, 'agent.yml'),
    at(3, 'agent.yml'),
  ],
  'an access block': [memory('access:\n  deny: [pay]'), at(1, 'skills/book/memory.yml')],
  'a field outside the schema': [memory('port: { type: text }'), 'warning setting-ignored port'],
  'a field outside public': [memory('schema:\n  port: { type: text }'), 'warning setting-ignored port'],
  'a misspelt key': [book({ front: 'tool_constraint: []' }), at(4)],
  "a key of the author's own": [book({ front: 'owner: ferries' })],
  'an enabled confirmation': [confirmed('enabled: true, utter_for_confirmation: utter_ask')],
  'a disabled one': [confirmed('enabled: false, utter_for_confirmation: utter_ask')],
  'one that says neither': [confirmed('utter_for_confirmation: utter_ask'), at(6)],
  'a response that is nowhere': [confirmed('enabled: true, utter_for_confirmation: utter_asks'), at(6)],
  'a constraint on no tool': [book({ ...port, front: gated('sale', 'session.book.port') }), at(5)],
  'an import of no tool, with its constraint': [
    book({ ...port, front: `import_tools: [moor]\n${gated('moor', 'session.book.port')}` }),
    at(4),
  ],
  'a remote tool': [
    book({ ...port, front: `import_tools: ["mcp/harbour:moor"]\n${gated('moor', 'session.book.port')}` }),
  ],
  'an if that starts a paragraph': [book({ ...port, body: 'if: session.book.port\nName @memory.book.port.' })],
  'an if in instructions': [
    book({
      ...port,
      body: block(
        'instructions: |\n      if: session.book.port\n      Say so.\n    next:\n      - if: session.book.port\n        then: END',
      ),
    }),
    at(9),
  ],
  'a raw key in prose': [book({ ...port, body: 'Name session.book.port.' }), at(6)],
  'a project field for the model': [{ ...book({}), memory: port.public }, 'warning setting-ignored port'],
  'a project field to collect': [
    { ...book({ body: block('collect: port') }), memory: { port: '' } },
    'warning setting-ignored port',
  ],
  'an awaited send': [
    sending('await context.send("Hi")', 'await gather(', '    context.send("Hi"),', ')', '# context.send("Hi")'),
  ],
  'a tool that is not async': [
    book({ tools: [pyTool('sail').replace('async def', 'def')] }),
    at(5, 'skills/book/tools.py'),
  ],
  'a tool in a folder under tools/': [
    { ...book({}), files: { 'skills/book/tools/boats/moor.py': pyTool('moor') } },
    at(2, 'skills/book/tools/boats/moor.py'),
  ],
  'a helper in such a folder': [{ ...book({}), files: { 'skills/book/tools/boats/moor.py': 'def moor(): pass' } }],
  'a send that is not': [sending('context.send("Hi")'), at(6, 'skills/book/tools.py')],
});

test('is named in the finding that it causes, and not again', async () => {
  const findings = await mantleFindings({
    ...book({ front: gated('sail', 'session.project.port') }),
    memory: port.public,
  });
  expect(findings.map(({ message }) => message)).toMatchInlineSnapshot(`
    [
      "No customer can ever reach sail: it is gated on port, which nothing can set.
    declared   memory.yml:1   where the model may not set it
    because    llm_settable does not let the model set port, a project field   memory.yml:1
    Have a tool write port, move it to where the model may set it, or drop the gate.",
    ]
  `);
});
