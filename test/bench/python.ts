// Measures replays of the Rasa example's longest journey, each with fresh module state: `npm run bench:python`.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadContract } from '../../harness/contract/load.js';
import { completeContract, runEntry } from '../../harness/frameworks/index.js';
import { startRunner } from '../../harness/run/index.js';

const REPO = fileURLToPath(new URL('../..', import.meta.url));
const REPLAYS = 500;
const TARGET = 50;

const spec = await loadContract(join(REPO, 'specs/renewals.contract.ts'), REPO, { complete: completeContract });
const started = performance.now();
const runner = await startRunner(spec, runEntry('rasa')!, REPO);
const traces = await Promise.all(
  Array.from({ length: REPLAYS }, (_, seed) => runner.run({ ...spec.journeys.renewed, seed })),
);
const rate = Math.round(REPLAYS / ((performance.now() - started) / 1000));
await runner.close();

const failed = traces.find(({ delivery }) => !delivery);
if (failed) throw new Error(`A replay sent no package: ${failed.failure?.message}`);
console.log(`${rate} replays a second, start-up included (${REPLAYS} replays of four steps; the target is ${TARGET})`);
process.exitCode = rate >= TARGET ? 0 : 1;
