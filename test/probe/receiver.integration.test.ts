import { expect, test } from 'vitest';
import { listed } from '../support/agent.js';
import { checkDesks, toldOf } from '../rules/receivers.js';

/** Keeps what was said, and drops the tool calls. */
const filter =
  '(data) => ({ inputHistory: data.inputHistory.filter((item) => item.role), preHandoffItems: [], newItems: [] })';
const saying = (customer: string, order: string) => ({
  filter,
  instructions: "'Refund the order.'",
  journeys: { refund: [{ customer }, { tool: 'pick', args: { order } }, 'transfer_to_Refunds'] },
});

test.each([
  ['It is order A-1042.', 'A-1042', []],
  ['The one from the 3rd of May.', '2026-05-03', ['fact-unknown pick(order)']],
  ['I want a refund.', 'A-1042', ['fact-lost pick(order)']],
])('a receiver that hears only "%s"', async (customer, order, finds) => {
  expect(await toldOf(saying(customer, order))).toEqual(finds);
});

test('a secret that the customer spells out leaks with their words', async () => {
  const spelt = { ...saying('It is seven three nine one.', '7391'), questions: {}, secrets: ['pick(order)', 'order'] };
  expect(listed(await checkDesks(spelt))).toContain('secret-leaked pick(order)');
  expect(await toldOf({ ...spelt, journeys: saying('I will key it in.', '7391').journeys })).toEqual([]);
});
