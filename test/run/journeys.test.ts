import { expect, test } from 'vitest';
import { checkAgent, findingsFor, tool } from '../support/agent.js';
import { startAgent } from './support.js';

const tools = `import { z } from 'zod';
${tool('note', `memory.set('note', args.text); return { saved: args.text, size: args.size }`, 'parameters: z.object({ text: z.string(), size: z.number().default(1) })')}
${tool('quote', `return (await fetch('https://api.example/rate')).text()`)}
${tool('transfer', `send('Connecting you.'); return { package: { ...state }, line: 'From the result.' }`, `requires: ['note']`)}
export const lines = { fixed: ['One.', 'Two.'], before: (session) => 'Tier ' + typeof session.note + '.', after: (result) => result.line + '!' };
export default 'The default.';`;
const note = { tool: 'note', args: { text: 'lost card' } };

test("each step form runs, over the journey's own start and backend", async () => {
  const { run } = await startAgent({
    tools,
    start: { tier: 'basic', caller: { id: 1 } },
    modelSets: ['mood', 'caller.name'],
    backend: { 'GET https://api.example/rate': { text: 'shared' } },
    journeys: {
      call: {
        start: { tier: 'gold' },
        backend: { 'GET https://api.example/rate': { text: 'its own' } },
        steps: [
          { customer: 'Hello' },
          { set: { mood: 'calm', 'caller.name': 'Ada' } },
          { ...note, expect: { size: 1 } },
          { tool: 'quote', expect: 'own' },
          'transfer',
        ],
      },
    },
  });
  const { failure, steps, delivery } = await run();
  const caller = { id: 1, name: 'Ada' };
  expect(failure).toBeUndefined();
  expect(steps.map(({ writes }) => writes)).toEqual([{}, { mood: 'calm', caller }, { note: 'lost card' }, {}, {}]);
  expect(delivery?.package).toEqual({ tier: 'gold', caller, mood: 'calm', note: 'lost card' });
});

test('a step that goes wrong stops the check', async () => {
  const journeys = { missed: [{ ...note, expect: { size: 2 } }], refused: [{ tool: 'note', args: { text: 4 } }] };
  expect(await findingsFor({ tools, journeys })).toEqual([
    'expect-missed: specs/desk.contract.ts: journey "missed", step 1: note was expected to return {"size":2}, and returned {"saved":"lost card","size":1}',
    'tool-threw: specs/desk.contract.ts: journey "refused", step 1: note threw: its schema refuses the arguments (text: Invalid input: expected string, received number)',
  ]);
});

test('a closed gate stops the check, unless the step is forced', async () => {
  const journeys = { early: ['transfer'], forced: [{ tool: 'transfer', force: true }], open: [note, 'transfer'] };
  expect(await findingsFor({ tools, journeys, start: { id: 1 } })).toEqual([
    expect.stringContaining('journey "early" calls transfer while its gate is closed (note not set)'),
  ]);
});

test('each wording source gives its text', async () => {
  const module = '../agent/tools.ts';
  const sources = {
    text: [{ text: 'Typed.' }, ['Typed.']],
    constant: [{ module, export: 'lines.fixed' }, ['One.', 'Two.']],
    default: [{ module }, ['The default.']],
    before: [{ module, export: 'lines.before' }, ['Tier string.']],
    after: [{ module, export: 'lines.after' }, ['From the result.!']],
    result: [{ result: 'line' }, ['From the result.']],
    sent: [{ sent: true }, ['Connecting you.']],
    json: [{ file: 'lines.json', path: ['en', 'a.b'] }, ['From JSON.']],
    yaml: [{ file: 'lines.yml', path: 'responses.utter_transfer' }, ['From YAML.', 'A variant.']],
    plain: [{ file: 'line.txt' }, ['From text.']],
  } as const;
  const wording = Object.fromEntries(
    Object.entries(sources).map(([id, [source]]) => [
      id,
      id === 'before' ? { spoken: 'before' as const, promises: [], source } : { spoken: 'after' as const, source },
    ]),
  );
  const files = {
    'specs/lines.json': '{ "en": { "a.b": "From JSON." } }',
    'specs/lines.yml':
      'responses:\n  utter_transfer:\n    - text: From YAML.\n    - { text: A variant., channel: voice }\n',
    'specs/line.txt': 'From text.\n',
  };
  const { errors, contracts } = await checkAgent({
    tools,
    files,
    wording,
    internal: { note: 'Not asked.' },
    journeys: { call: [note, 'transfer'] },
  });
  expect(errors).toEqual([]);
  expect(contracts![0]!.wording.map(({ texts }) => texts)).toEqual(Object.values(sources).map(([, texts]) => texts));
});
