import { expect, test } from 'vitest';
import { findingsFor, tool } from '../support/agent.js';

const save = (value) => ({ tool: 'save', args: { value } });
const asking = (fact: string, more = {}) => ({ questions: { it: { ask: 'What is it?', fact, ...more } } });

test.each([
  ["state.bags === 0 ? 'No bags' : `${state.bags ?? 'Unknown'} bags`", undefined, []],
  ["state.bags === 0 ? 'No bags' : `${state.bags ?? 'Unknown'} bags`", 'note', []],
  ["state.bags ? `${state.bags} bags` : ''", undefined, ['fact-lost bags']],
  ["state.bags ? `${state.bags} bags` : 'Nothing to add'", 'note', ['fact-wrong bags']],
])('zero is carried in words, and lost to a truth test: %s in %s', async (note, field, expected) => {
  const tools = tool('save', 'state.bags = args.value;') + tool('transfer', `return { package: { note: ${note} } };`);
  expect(await findingsFor({ tools, journeys: { none: [save(0), 'transfer'] }, ...asking('bags', { field }) })).toEqual(
    expected,
  );
});

test.each([
  ['delete state.day; state.is_cancelled = true;', []],
  ['state.is_cancelled = true;', ['fact-lost save(value)']],
])('an argument that the customer withdrew is not owed: %s', async (cancel, expected) => {
  const tools =
    tool('save', 'state.day = args.value;') +
    tool('cancel', cancel) +
    tool('transfer', 'return { package: { day: state.is_cancelled ? null : state.day } };');
  const journeys = { kept: [save('Thursday'), 'transfer'], withdrawn: [save('Thursday'), 'cancel', 'transfer'] };
  expect(await findingsFor({ tools, journeys, ...asking('save(value)') })).toEqual(expected);
});

test.each([
  ["state.phone ??= args.value; return 'Saved.';", 'phone', ['fact-wrong phone']],
  ["state.phone = args.value; return 'Saved.';", 'phone', []],
  ["if (state.phone) return 'One is on file already.'; state.phone = args.value; return 'Saved.';", 'phone', []],
  ["state.first_phone ??= args.value; return 'Saved.';", 'first_phone', []],
])('a tool that says it took a correction must save it: %s', async (body, key, expected) => {
  const tools = tool('save', body) + tool('transfer', `return { package: { phone: state.${key} } };`);
  expect(
    await findingsFor({ tools, journeys: { usual: [save('020 7946 0123'), 'transfer'] }, ...asking(key) }),
  ).toEqual(expected);
});

test.each([
  ['You have been transferred.', ['handoff-undelivered']],
  ['The desk is busy, so you have not been transferred.', []],
  ['The desk is busy. Please ring back.', []],
])('a refusal is hidden by other words for success too: %s', async (line, expected) => {
  const desk = 'POST https://desk.example/tickets';
  const tools = tool(
    'transfer',
    `const reply = await fetch('https://desk.example/tickets', { method: 'POST', body: '{"call":"CA17"}' }); return reply.ok ? 'Ticket made.' : '${line}';`,
  );
  expect(
    await findingsFor({
      tools,
      backend: { [desk]: {} },
      handoff: { package: { request: desk } },
      journeys: { usual: ['transfer'] },
    }),
  ).toEqual(expected);
});
