import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadContract } from '../../harness/contract/load.js';
import { runEntry } from '../../harness/frameworks/index.js';
import type { Runner } from '../../harness/model/run.js';
import { probe } from '../../harness/probe/index.js';
import { KnownValues } from '../../harness/probe/known-values.js';
import { Replayer } from '../../harness/probe/replayer.js';
import { Outcome } from '../../harness/probe/outcome.js';
import { startRunner } from '../../harness/run/index.js';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { agentOf, save, type Sketch } from './cases.js';

const LOAD = `
  state.orders = Array.from({ length: 100 }, (_, at) => ({
    id: 'ord_' + (7000 + at), item: 'Item ' + (at * 37), total: 10.5 + at, currency: 'EUR', paid: at % 2 === 0,
  }));
  state.transcript = Array.from({ length: 1000 }, (_, at) => 'Caller: line ' + at + ' of a long and winding conversation').join('\\n');`;

/** What the probe finds in a session of 500 values and a 50 kB text, and how many runs that takes. */
async function probed(sketch: Sketch) {
  const agent = agentOf({ top: tool('load', LOAD), steps: [save('Lisbon'), 'load', 'transfer'], ...sketch });
  const { dir } = project(agentFiles(agent));
  const spec = await loadContract(join(dir, 'specs/desk.contract.ts'), dir);
  const real = await startRunner(spec, runEntry('plain')!, dir);
  let runs = 0;
  const runner: Runner = { ...real, run: (request) => (runs++, real.run(request)) };
  try {
    const base = new Outcome(spec.journeys.call!, await runner.run(spec.journeys.call!));
    const path = await probe(
      await Replayer.open(
        { spec, runner, tools: [], known: new KnownValues(spec, [], [base], []), written: [base] },
        base,
      ),
      'call',
    );
    const loose = path.accounts.filter(({ fate }) => fate === 'unaccounted').length;
    return { runs, loose, verdict: path.verdicts[0]! };
  } finally {
    await real.close();
  }
}

const lines = "state.orders.map((order) => Object.values(order).join(' ')).join('\\n')";

test.each([
  ['none of it', '{ city: state.city }', 401],
  ['all of it', '{ ...state }', 0],
  ['all of it as text', `[state.city, ${lines}, state.transcript].join('\\n')`, 0],
  ['one value in five', '{ city: state.city, ids: state.orders.map(({ id }) => id) }', 301],
  ['one order', '{ city: state.city, order: state.orders[41] }', 397],
  ['only the transcript', '{ city: state.city, transcript: state.transcript }', 400],
  ['the end of the transcript', '{ city: state.city, transcript: state.transcript.slice(-9000) }', 400],
])('a large session takes few runs when the package has %s', async (_, send, loose) => {
  const found = await probed({ send });
  expect([found.verdict.status, found.loose]).toEqual(['answered', loose]);
  expect(found.runs).toBeLessThan(120);
});

test('a question about a long list names the one value that is dropped', async () => {
  const { runs, verdict } = await probed({
    question: { fact: 'orders' },
    send: '{ city: state.city, orders: state.orders.with(63, { ...state.orders[63], item: null }) }',
  });
  expect(verdict.partial).toEqual(['orders.63.item']);
  expect(runs).toBeLessThan(120);
});
