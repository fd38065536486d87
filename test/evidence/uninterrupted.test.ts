import { expect, test } from 'vitest';
import { findings, withPin } from '../probe/cases.js';
import { installed } from '../run/support.js';
import { tool } from '../support/agent.js';

/** Takes real time, which the fixed clock does not shorten. */
const stall = (ms: number) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms});`;
const urgent = { send: 'state.urgent ? { urgent: true } : { city: state.city }', explore: { runs: 4 } };
const cutShort = (tool: string) =>
  expect.stringMatching(new RegExp(`^tool-hung: .* was cut short.*\\n${tool} did not finish in 2 s`));

test('a fault behind a slow call is found, or the check stops: it never passes', async () => {
  const markUrgent = (ms: number) => ({ ...urgent, top: tool('mark_urgent', `${stall(ms)} state.urgent = true;`) });
  expect(await findings(markUrgent(20))).toEqual(['fact-lost city']);
  expect(await findings({ ...markUrgent(60_000), timeoutMs: 2000 })).toEqual([cutShort('mark_urgent')]);
  expect(await findings({ ...markUrgent(60_000), explore: { runs: 4, skip: ['mark_urgent'] } })).toEqual([]);
});

test('a replay that is cut short does not clear a secret', async () => {
  const transfer = `if (state.pin !== '4821') ${stall(60_000)} return { package: { city: state.city, proof: hash(state.pin) } };`;
  expect(await findings({ ...withPin, transfer, timeoutMs: 2000 })).toEqual([cutShort('transfer')]);
});

test('a fault that does not show a second time is reported', async () => {
  const files = installed('once', 'let calls = 0; export const isFirst = () => calls++ === 0;');
  const top = `import { isFirst } from 'once'; ${tool('mark_urgent', 'state.urgent = isFirst();')}`;
  expect(await findings({ ...urgent, top, files })).toEqual([
    expect.stringMatching(
      /^not-repeatable: .* showed fact-lost city, and did not when it was run again: .*mark_urgent/,
    ),
  ]);
});
