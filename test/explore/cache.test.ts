import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadContract } from '../../harness/contract/load.js';
import { measure, type Measured } from '../../harness/evidence/measure.js';
import { basesOf } from '../../harness/explore/near-paths.js';
import { PathJudge } from '../../harness/explore/path-judge.js';
import { PathRunner } from '../../harness/explore/path-runner.js';
import { randomPaths } from '../../harness/explore/random-paths.js';
import { ReturnedValues } from '../../harness/explore/returned-values.js';
import { catalogOf } from '../../harness/explore/step-catalog.js';
import { runEntry } from '../../harness/frameworks/index.js';
import type { PathEvidence } from '../../harness/model/evidence.js';
import type { AgentInfo } from '../../harness/model/run.js';
import { faultsOn } from '../../harness/rules/index.js';
import { startRunner } from '../../harness/run/index.js';
import { scanWithStore } from '../../harness/evidence/scan.js';
import { agentOf, findings, overHttp, post, save, type Sketch } from '../probe/cases.js';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const PATHS = 20;

/** An agent that holds a password, and has a tool that no journey calls. */
function withPassword(top = ''): Sketch {
  return {
    top: tool('verify', 'state.word = args.word;') + tool('mark_urgent', 'state.urgent = true;') + top,
    steps: [save('Lisbon'), { tool: 'verify', args: { word: 'badge' } }, 'transfer'],
    secrets: ['word', 'verify(word)'],
  };
}

const SPELL = `const WORDS = 'ant bee cat dog elk fox gnu hen ibis jay koi lark mole newt owl pig quail rat seal toad urchin vole wren xerus yak zebu';
  const spell = (text = '') => [...text].map((letter) => WORDS.split(' ').find((word) => word[0] === letter)).join(' ');`;
const MORSE = `const morse = (text = '') => [...text].map((letter) => letter.charCodeAt(0).toString(2).replaceAll('0', '.').replaceAll('1', '-')).join(' ');`;
const noting = (note: string): string => `{ city: state.city, note: state.urgent ? ${note} : 'none' }`;

describe('a secret that only a generated path gives away', () => {
  test.each([
    ['in words that stand in the source', { ...withPassword(SPELL), send: noting('spell(state.word)') }],
    ['in marks that are no words', { ...withPassword(MORSE), send: noting('morse(state.word)') }],
    [
      'aloud, a word at a time',
      {
        ...withPassword(SPELL),
        transfer: `if (state.urgent) spell(state.word).split(' ').forEach((word) => send(word)); return { package: { city: state.city } };`,
      },
    ],
  ])('is found %s', async (_, sketch) => {
    expect(await findings(sketch)).toEqual([]);
    expect(await findings({ ...sketch, explore: { runs: 30 } })).toEqual([
      'secret-leaked word',
      'secret-leaked verify(word)',
    ]);
  });

  test('is not found where the same words spell something else', async () => {
    const sound = { ...withPassword(SPELL), send: noting("spell('urgent')") };
    expect(await findings({ ...sound, explore: { runs: 30 } })).toEqual([]);
  });
});

/** Measures an agent's journeys, and keeps its child process for `use`. */
async function withAgent(sketch: Sketch, use: (measured: Measured) => Promise<void>): Promise<void> {
  const { dir: cwd } = project(agentFiles(agentOf(sketch)));
  const spec = await loadContract(join(cwd, 'specs/desk.contract.ts'), cwd);
  const runner = await startRunner(spec, runEntry('plain')!, cwd);
  try {
    const agent = (await runner.describe()) as AgentInfo;
    const scan = scanWithStore(spec, { cwd, entries: runner.files });
    const sources = runner.files.map((file) => readFileSync(file, 'utf8'));
    await use((await measure({ cwd, spec, agent, scan, sources, wording: {} }, runner)) as Measured);
  } finally {
    await runner.close();
  }
}

const urgent = tool('mark_urgent', 'state.urgent = true;');

const hidingRefusal = (isSuccess: string): Sketch => ({
  ...overHttp,
  top: urgent,
  transfer: `const { ok } = ${post()}; return { status: ${isSuccess} ? 'transferred' : 'failed' };`,
});

// While the desk accepts, this agent never reads `urgent`, so no key tells its faulty paths from its sound ones.
test('a fault that no first run hints at is found on the path where the backend does fail', async () => {
  expect(await findings({ ...hidingRefusal('ok || state.urgent'), explore: {} })).toEqual(['handoff-undelivered']);
});

test.each<[string, Sketch, string[]]>([
  ['is sound', { ...withPassword(SPELL), send: noting("spell('urgent')") }, []],
  [
    'spells its secret',
    { ...withPassword(SPELL), send: noting('spell(state.word)') },
    ['secret-leaked verify(word)', 'secret-leaked word'],
  ],
  ['loses a fact', { top: urgent, send: 'state.urgent ? { urgent: true } : { city: state.city }' }, ['fact-lost city']],
  [
    "sends the journey's own value as a constant",
    { top: urgent, send: "{ city: state.urgent ? 'Lisbon' : state.city }", question: { field: 'city' } },
    ['fact-invented city', 'fact-wrong city'],
  ],
  [
    'cuts a fact short',
    { top: urgent, send: '{ city: state.city?.slice(0, state.urgent ? 4 : 99) }' },
    ['fact-partial city'],
  ],
  ['keeps a value to itself', { top: tool('note_floor', "state.floor = 'ninth';") }, ['fact-unaccounted floor']],
  ['hides a refusal', hidingRefusal('state.urgent || ok'), ['handoff-undelivered']],
])('the cache names the same faults as a full probe, on each path of an agent that %s', (_, sketch, expected) =>
  withAgent(sketch, async ({ context, written, evidence: scanned, redactor }) => {
    const evidence = await scanned;
    const faultsIn = (path: PathEvidence): string[] =>
      faultsOn({ ...evidence, paths: [path] })
        .map((fault) => fault.trim())
        .sort();
    const catalog = catalogOf({ context, redactor, returned: new ReturnedValues() });
    const pathRunner = new PathRunner(context.runner, []);
    const paths = [...randomPaths(basesOf(context.spec), catalog, 1, PATHS)].slice(0, PATHS);
    const judge = new PathJudge(context, written, evidence.paths);
    const cases = await Promise.all(
      paths.map(async (path) => {
        const outcome = await pathRunner.run(path);
        return { outcome, faults: faultsIn(await judge.full(outcome)) };
      }),
    );
    expect([...new Set(cases.flatMap(({ faults }) => faults))].sort()).toEqual(expected);

    // What the cache holds depends on the paths that came before, so each run takes some of them in another order.
    const property = fc.asyncProperty(fc.shuffledSubarray(cases, { minLength: 1 }), async (chosen) => {
      const fresh = new PathJudge(context, written, evidence.paths);
      for (const { outcome, faults } of chosen)
        expect(faultsIn(await fresh.cached(outcome)), JSON.stringify(outcome.request.steps)).toEqual(faults);
    });
    await fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
  }),
);
