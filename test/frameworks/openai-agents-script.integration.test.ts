import { expect, test } from 'vitest';
import { findingsFor } from '../support/agent.js';

const script = (build, key) => ({
  agent: { framework: 'openai-agents', module: '../agent/tools.ts' },
  tools: `import { Agent, run, tool } from '@openai/agents';
    import { z } from 'zod';
    const pick = tool({ name: 'pick', description: 'Pick', parameters: z.object({ seat: z.string() }),
      execute: ({ seat }, { context }) => void (context.seat = seat) });
    const transfer = tool({ name: 'transfer', description: 'Transfer', parameters: z.object({}),
      execute: (_, { context }) => ({ package: { seat: context.${key} ?? null } }) });
    const agent = ${build}({ name: 'Seats', tools: [pick, transfer] });
    if (!(agent instanceof Agent)) throw new Error('It is no agent.');
    console.log((await run(agent, 'Hello')).finalOutput);`,
  journeys: { seat: [{ tool: 'pick', args: { seat: '14C' } }, 'transfer'] },
  questions: { seat: { ask: 'Which seat?', fact: 'seat' } },
});

test.each(['new Agent', 'Agent.create'])('a script that runs the result of %s, and exports nothing', async (build) => {
  expect(await findingsFor(script(build, 'seat'))).toEqual([]);
  expect(await findingsFor(script(build, 'place'))).toEqual(['fact-lost seat', 'key-never-written place']);
});
