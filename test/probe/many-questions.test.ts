import { expect, test } from 'vitest';
import { findingsFor, tool } from '../support/agent.js';

const FIELDS = Array.from({ length: 40 }, (_, at) => `f${at}`);
const PARTS = [0, 1, 2, 3].map((part) => FIELDS.slice(part * 10, part * 10 + 10));
const COPIES = `Object.fromEntries(${JSON.stringify(FIELDS)}.map((key) => [key, state[key]]))`;

/** A form with enough fields that they are altered in groups. */
function form({ save = '', send = '', answers = {}, named = false }) {
  const argsOf = (fields) =>
    Object.fromEntries(fields.map((field) => [field, answers[field] ?? `Reply ${field} here`]));
  return {
    tools:
      PARTS.map((_, at) => tool(`part${at}`, `${save}; Object.assign(state, args); return { saved: true };`)).join('') +
      tool('transfer', `return { package: { ...${COPIES}, ${send} } };`),
    journeys: { call: [...PARTS.map((fields, at) => ({ tool: `part${at}`, args: argsOf(fields) })), 'transfer'] },
    questions: Object.fromEntries(
      FIELDS.map((field) => [field, { ask: `And ${field}?`, fact: field, ...(named && { field }) }]),
    ),
  };
}

const KEEPS_THE_FIRST = 'state.first ??= args.f17';
const SAME = { f3: 'Harbour Books', f24: 'Harbour Books' };

test.each([
  ['all are sent', {}, []],
  ['one is dropped', { send: 'f17: undefined' }, ['fact-lost f17']],
  ['one is sent as a constant that reads the same', { send: "f17: 'Reply f17 here'" }, ['fact-lost f17']],
  ['two are equal', { answers: SAME }, []],
  ['one of two equal ones is dropped', { answers: SAME, send: 'f24: undefined', named: true }, ['fact-lost f24']],
  ['each is in its named field', { named: true }, []],
  [
    'two named fields are swapped',
    { send: 'f3: state.f24, f24: state.f3', named: true },
    ['fact-wrong f3', 'fact-wrong f24'],
  ],
  [
    'an early copy is sent, and not the correction',
    { save: KEEPS_THE_FIRST, send: 'f17: state.first' },
    ['fact-wrong f17'],
  ],
  [
    'a correction is taken and not saved',
    { save: 'if (args.f17) args.f17 = state.f17 ?? args.f17' },
    ['fact-wrong f17'],
  ],
])('of forty answers, %s', async (_, changes, expected) => {
  expect(await findingsFor(form(changes))).toEqual(expected);
});

test.each([
  [
    'reads, waits and writes back',
    'const seen = state.pair; await pause(); state.pair = { ...seen, ...args };',
    ['fact-raced pair.f7'],
  ],
  ['waits first', 'await pause(); state.pair = { ...state.pair, ...args };', []],
])('in a journey of twenty calls, two share a key and each %s', async (_, body, expected) => {
  const fields = FIELDS.slice(0, 20);
  const factOf = (field) => (['f7', 'f8'].includes(field) ? `pair.${field}` : field);
  const tools = fields.map((field) =>
    tool(`give_${field}`, factOf(field) === field ? 'Object.assign(state, args);' : body),
  );
  const steps = fields.map((field) => ({ tool: `give_${field}`, args: { [field]: `Reply ${field} here` } }));
  const agent = {
    tools: `const pause = () => new Promise((done) => setTimeout(done, 20));\n${tools.join('')}${tool('transfer', 'return { package: { ...state } };')}`,
    journeys: { call: [...steps, 'transfer'] },
    questions: Object.fromEntries(fields.map((field) => [field, { ask: `And ${field}?`, fact: factOf(field) }])),
    explore: { runs: 1 },
  };
  expect(await findingsFor(agent)).toEqual(expected);
});
