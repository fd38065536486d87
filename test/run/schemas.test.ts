import { expect, test } from 'vitest';
import { tool } from '../support/agent.js';
import { startAgent } from './support.js';

test.each([
  [
    'a default list',
    'z.object({ seen: z.array(z.string()).default([]) })',
    "args.seen.push('x'); return args.seen.length;",
  ],
  [
    'a default with a list inside',
    'z.object({ log: z.any().default({ seen: [] }) })',
    "args.log.seen.push('x'); return args.log.seen.length;",
  ],
  ['a default function', 'z.object({ nth: z.number().default(() => ++calls) })', 'return args.nth;'],
  ['a transform', 'z.object({}).transform(() => ({ nth: ++calls }))', 'return args.nth;'],
  ['a getter', 'z.object({ get nth() { return z.number().default(() => ++calls); } })', 'return args.nth;'],
  ['two equal schemas', 'z.object({})', 'return Number(z.string() !== z.string());'],
])('no state passes between runs through %s', async (_, schema, body) => {
  const { call } = await startAgent({
    tools: `import { z } from 'zod'; let calls = 0;\n${tool('count', body, `parameters: ${schema}`)}`,
  });
  expect([await call('count'), await call('count'), await call('count')]).toEqual([1, 1, 1]);
});

test('schemas that differ in one argument stay apart, and each still refuses what it should', async () => {
  const taking = (name: string, most: number) =>
    tool(name, 'return args.size;', `parameters: z.object({ size: z.number().max(${most}).prefault(5) })`);
  const { call } = await startAgent({ tools: `import { z } from 'zod';\n${taking('small', 3)}${taking('large', 9)}` });
  const refused = expect.stringContaining('its schema refuses the arguments');
  expect([await call('small'), await call('large'), await call('small')]).toEqual([refused, 5, refused]);
});
