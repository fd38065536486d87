import { expect, test } from 'vitest';
import { checkAgent, findingsFor, listed, type Agent } from '../support/agent.js';

function desk(registered: string, missing: string, answer = "'Nine to five.'"): Agent {
  return {
    agent: { framework: 'plain', module: '../agent/tools.ts', dispatch: 'run', tools: 'offered' },
    tools: `export const offered = [{ name: 'hours' }, { name: 'transfer' }];
      const handlers = { ${registered}: () => ${answer}, transfer: () => ({ package: { line: 'North' } }) };
      export const run = (name, args) => { ${missing} return handlers[name](args); };`,
    journeys: { call: ['transfer'] },
  };
}

test.each([
  'if (!handlers[name]) return { error: `No executor found for ${name}` };',
  'if (!handlers[name]) throw new Error(`Tool "${name}" not found`);',
  "if (!handlers[name]) return { error: 'unknown_tool' };",
  '',
])('a listed tool with no handler is found: %s', async (missing) => {
  const report = await checkAgent(desk('openingHours', missing));
  expect(listed(report)).toEqual(['tool-unregistered hours']);
  expect(report.findings[0].message).toContain('No customer can ever reach hours');
  expect(await findingsFor(desk('hours', missing))).toEqual([]);
});

test.each(['Error in tool hours: branch not found', 'Invalid arguments for tool hours', 'No tool found'])(
  'a registered tool may answer "%s"',
  async (answer) => {
    expect(await findingsFor(desk('hours', '', `({ error: '${answer}' })`))).toEqual([]);
  },
);

test('a tool that exploration must skip is not called', async () => {
  expect(await findingsFor({ ...desk('openingHours', ''), explore: { runs: 0, skip: ['hours'] } })).toEqual([]);
});
