import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { adapterLoop, contractOf, realLoop, sourceOf } from './loops.js';
import { adk } from './sdks/adk.js';
import { aiSdk } from './sdks/ai-sdk.js';
import { langgraph } from './sdks/langgraph.js';
import { livekit } from './sdks/livekit.js';
import { mastra } from './sdks/mastra.js';
import { openAiAgents } from './sdks/openai-agents.js';
import { planOf, sketches } from './sketch.js';

/** With a seed of its own, a search is this many times as long. */
const LONGER = 10;
const { DIFFERENTIAL_SEED } = process.env;
const scale = DIFFERENTIAL_SEED ? LONGER : 1;

test.for([openAiAgents, livekit, langgraph, adk, mastra, aiSdk])(
  "$framework: the desk gets the same from the adapter as from the SDK's own loop",
  { timeout: 300_000 * scale },
  async (sdk) => {
    const [real, adapter] = [realLoop(sdk), await adapterLoop(sdk)];
    const agents = { all: 0, delivering: 0, keeping: 0, losing: 0 };
    const agrees = fc.asyncProperty(sketches(sdk), async (sketch) => {
      const plan = planOf(sketch, sdk);
      const [expected, got] = await Promise.all([real(plan), adapter(plan)]);
      if (!isDeepStrictEqual(got.tickets, expected.tickets) || !got.error !== !expected.error) {
        const parts = [
          `The real loop gave ${JSON.stringify(expected)}\nThe adapter gave ${JSON.stringify(got)}`,
          `// agent/app.mjs\n${sourceOf(sdk, plan)}`,
          `// specs/desk.contract.ts\nexport default ${JSON.stringify(contractOf(sdk, plan))};`,
        ];
        throw new Error(parts.join('\n\n'));
      }
      agents.all++;
      if (expected.tickets.length === 0) return;
      const arrives = (fact) => JSON.stringify(expected.tickets).includes(`"${fact}"`);
      agents.delivering++;
      if (plan.meant.some(arrives)) agents.keeping++;
      if (!plan.meant.every(arrives)) agents.losing++;
    });
    await fc.assert(agrees, { seed: Number(DIFFERENTIAL_SEED ?? 1), numRuns: sdk.runs * scale, unbiased: true });

    // Two loops that both send nothing, or everything, would agree too.
    expect(agents.delivering / agents.all).toBeGreaterThan(0.8);
    expect(agents.keeping / agents.all).toBeGreaterThan(0.3);
    expect(agents.losing / agents.all).toBeGreaterThan(0.1);
  },
);
