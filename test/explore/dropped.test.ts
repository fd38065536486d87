import { expect, test } from 'vitest';
import { formatText } from '../../harness/report/text.js';
import { checkAgent, tool } from '../support/agent.js';

async function causesShown(look: string) {
  const report = await checkAgent({
    tools:
      tool('check_pin', 'state.pin = args.pin;') +
      ['look', 'find', 'list', 'seek'].map((name) => tool(name, look)).join('') +
      tool('transfer', 'return { package: { queue: 1 } };'),
    journeys: { usual: [{ tool: 'check_pin', args: { pin: '4821' } }, 'transfer'] },
    secrets: ['pin'],
    explore: { runs: 60 },
  });
  expect(JSON.stringify(report)).not.toContain('4821');
  return formatText(report).match(/most paths.*/g);
}

test('when most paths are dropped, the commonest cause is shown once, without secrets', async () => {
  expect(await causesShown("throw new Error('No account for 4821');")).toEqual([
    expect.stringMatching(/^most paths were dropped, \d+ of them at (look|find|list|seek): .*No account for 0000$/),
  ]);
  expect(await causesShown('return 1;')).toBeNull();
});
