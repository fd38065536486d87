import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadContract } from '../../harness/contract/load.js';
import { gather } from '../../harness/evidence/index.js';
import { fixtureOf } from '../../harness/probe/fixture.js';
import { fieldsOf } from '../../harness/probe/outcome.js';
import { findingsOf } from '../../harness/rules/index.js';
import { agentFiles, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const WORDS = 'zero one two three four five six seven eight nine'.split(' ');
const note = (text: string) => ({ tool: 'note', args: { text } });

/** The ways in which a PIN's digits can come to be in a package. Each gives a step, and says whether that is a leak. */
const WAYS = {
  none: () => [note('The boiler is cold.'), false],
  copied: () => [{ tool: 'keep', args: { form: 'plain' } }, true],
  encoded: () => [{ tool: 'keep', args: { form: 'base64' } }, true],
  hashed: () => [{ tool: 'keep', args: { form: 'hash' } }, true],
  said: (pin: string) => [note(`My PIN is ${pin}.`), true],
  spaced: (pin: string) => [note(`It is ${[...pin].join(' ')}`), true],
  spelt: (pin: string) => [note(`The PIN: ${[...pin].map((digit) => WORDS[digit]).join(' ')}`), true],
  set: (pin: string) => [{ set: { reason: `Caller gave PIN ${pin}.` } }, true],
  amount: (pin: string) => [{ tool: 'note', args: { amount: Number(pin) } }, false],
  undeclared: (pin: string) => [note(`The CVV is ${[...pin].reverse().join('').slice(0, 3)}.`), true],
};

const tools = [
  "import { createHash } from 'node:crypto';",
  tool('verify', 'state.pin = args.pin;'),
  tool('note', 'state.notes = [...(state.notes ?? []), args];'),
  tool(
    'keep',
    "state.kept = { plain: state.pin, base64: btoa(state.pin), hash: createHash('md5').update(state.pin).digest('hex') }[args.form];",
  ),
  tool(
    'transfer',
    'return { package: { notes: state.notes, inner: JSON.stringify({ kept: state.kept }), reason: state.reason, queue: 1 } };',
  ),
].join('\n');

test('a fixture masks a value inside a package only if a finding reports it, and masks each that one does', async () => {
  const conversation = fc.record({
    pin: fc.oneof(fc.integer({ min: 1000, max: 9999 }), fc.integer({ min: 100_000, max: 999_999 })).map(String),
    ways: fc.uniqueArray(fc.constantFrom(...Object.keys(WAYS)), { minLength: 1, maxLength: 2 }),
  });
  const cases = fc.sample(conversation, { seed: 7, numRuns: 40, unbiased: true });
  const journeys = cases.map(({ pin, ways }, at) => [
    `case ${at}`,
    [{ tool: 'verify', args: { pin } }, ...ways.map((way) => WAYS[way](pin)[0]), 'transfer'],
  ]);
  const { dir } = project(
    agentFiles({ tools, journeys: Object.fromEntries(journeys), secrets: ['pin'], modelSets: ['reason'] }),
  );
  const spec = await loadContract(join(dir, 'specs/desk.contract.ts'), dir);
  const { evidence, written, redactor } = await gather(spec, { cwd: dir });

  for (const [at, path] of evidence.paths.entries()) {
    const { pin, ways } = cases[at];
    const kept = fieldsOf(fixtureOf(spec, written[at], path, redactor).handoff.package);
    const masked = [...written[at].fields].flatMap(([field, value]) => (kept.get(field) === value ? [] : field));
    const reported = [...path.leaks.map(({ output }) => output), ...path.credentials.flatMap(({ outputs }) => outputs)];
    const rules = findingsOf({ ...evidence, paths: [path] }).map(({ rule }) => rule);
    const isLeak = ways.some((way) => WAYS[way](pin)[1]);
    expect({ ways, masked: masked.sort() }).toEqual({ ways, masked: [...new Set(reported)].sort() });
    expect({ ways, isFound: rules.some((rule) => /^(secret-leaked|credential-in-payload)$/.test(rule)) }).toEqual({
      ways,
      isFound: isLeak,
    });
  }
  expect(new Set(cases.flatMap(({ ways }) => ways))).toEqual(new Set(Object.keys(WAYS)));
});
