import { expect, test } from 'vitest';
import { mantleFindings, mantleScans, pyTool, sets } from '../support/rasa.js';

const [open, shut] = [sets('stage', '"open"'), sets('stage', '"shut"')];
const writing = (lines, stage = '', more = {}, helper = '') => ({
  memory: { stage },
  skills: { book: { tools: [pyTool('pick(fast: bool)', 'assert fast', ...lines), helper] } },
  ...more,
});
const twoTools = (second) => ({
  memory: { stage: '' },
  skills: { book: { tools: [pyTool('pick', open), pyTool('sail', ...second)] } },
});

mantleScans({
  once: [writing([open])],
  'twice in a call': [writing([open, shut]), 'error write-repeated stage'],
  'twice, with one value': [writing([open, open]), 'warning write-repeated stage'],
  'a mutable field': [writing([open, shut], 'mutable: true')],
  'an older engine': [writing([open, shut], '', { pin: '3.20.0.dev3' })],
  'no pin': [writing([open, shut], '', { pin: null }), 'warning write-repeated stage'],
  'a field of the skill': [{ skills: { book: { public: { stage: '' }, tools: [pyTool('pick', open, shut)] } } }],
  'the two arms of an if': [writing(['if fast:', `    ${open}`, 'else:', `    ${shut}`])],
  'an arm that returns': [writing(['if fast:', `    ${open}`, '    return ToolResult()', shut])],
  'twice in one arm': [writing(['if fast:', `    ${open}`, `    ${shut}`]), 'error write-repeated stage'],
  'a wrapper that may not write': [
    writing(
      ['keep(context, fast)', 'keep(context, not fast)'],
      '',
      {},
      `def keep(context, value):\n    if value:\n        ${sets('stage', 'value')}`,
    ),
    'warning write-repeated stage',
  ],
  'a try and its except': [writing(['try:', '    fast()', `    ${open}`, 'except ValueError:', `    ${shut}`])],
  'a seed, and a write that expects the refusal': [
    writing(['try:', `    ${shut}`, 'except Exception:', '    pass'], 'seed: true'),
  ],
  'two tools': [twoTools([shut]), 'warning write-repeated stage'],
  'a guarded second write': [writing([open, 'if context.memory.get("stage") is None:', `    ${shut}`])],
  'a falsy initial value': [writing([open], 'initial_value: false'), 'error write-repeated stage'],
  'a null initial value': [writing([open], 'initial_value: null')],
  'a seed': [writing([open], 'seed: true'), 'warning write-repeated stage'],
});

test('says that it is unknown with no pin', async () => {
  expect((await mantleFindings(writing([open, shut], '', { pin: null })))[0].message).toMatchInlineSnapshot(`
    "pick writes stage when it already has a value, and it can be written only once, so the write fails and the old value stays.
    first set   skills/book/tools.py:7   pick
    then        skills/book/tools.py:8   pick
    unknown     the engine's version is not pinned, and an old one allows this
    Declare stage mutable or in a skill, or write it only while it is empty."
  `);
});
