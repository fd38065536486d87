import { expect, test } from 'vitest';
import { mantleFindings, mantleScans, pyTool, sets } from '../support/rasa.js';

const [open, shut] = [sets('stage', '"open"'), sets('stage', '"shut"')];
const writing = (lines, stage = '', more = {}) => ({ memory: { stage }, skills: { book: { tools: [pyTool('pick(fast: bool)', 'print(fast)', ...lines)] } }, ...more });
const twoTools = (second) => ({ memory: { stage: '' }, skills: { book: { tools: [pyTool('pick', open), pyTool('sail', ...second)] } } });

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
  'two tools': [twoTools([shut]), 'warning write-repeated stage'],
  'a guarded second write': [writing([open, 'if context.memory.get("stage") is None:', `    ${shut}`])],
  'a falsy initial value': [writing([open], 'initial_value: false'), 'error write-repeated stage'],
  'a null initial value': [writing([open], 'initial_value: null')],
  'a seed': [writing([open], 'seed: true'), 'warning write-repeated stage'],
});

test('says that it is unknown with no pin', async () => {
  expect((await mantleFindings(writing([open, shut], '', { pin: null })))[0].message).toMatchInlineSnapshot();
});
