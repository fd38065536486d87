// Checks each hidden fault and its sound twin on 20 seeds, with the default budget: `npm run bench:seeds`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { check } from '../../harness/index.js';
import { errorsWithPaths, expectedOf, faults } from '../explore/faults.js';
import { agentFiles, type Agent } from '../support/agent.js';
import { REPO } from '../support/project.js';

const SEEDS = Array.from({ length: 20 }, (_, at) => at + 1);

async function seedsGiving(agent: Agent, expected: object) {
  mkdirSync(join(REPO, '.scratch'), { recursive: true });
  const cwd = mkdtempSync(join(REPO, '.scratch/seeds-'));
  for (const [name, text] of Object.entries(agentFiles({ ...agent, explore: {} }))) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  let right = 0;
  for (const seed of SEEDS)
    right += Number(isDeepStrictEqual(errorsWithPaths(await check({ cwd, seed, update: true })), expected));
  rmSync(cwd, { recursive: true });
  if (right < SEEDS.length) process.exitCode = 1;
  return `${right}/${SEEDS.length}`;
}

for (const fault of faults) {
  const [found, clean] = [
    await seedsGiving(fault.agent(true), expectedOf(fault)),
    await seedsGiving(fault.agent(false), {}),
  ];
  console.log(`shortest path ${found}   twin clean ${clean}   ${fault.name}`);
}
