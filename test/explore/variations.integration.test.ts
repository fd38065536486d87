import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSteps, writeSteps } from '../../harness/notation/journey.js';
import { checkSketch, findings, overHttp, pairs, PARTIAL, post, save, WRONG, type Sketch } from '../probe/cases.js';
import { tool } from '../support/agent.js';

const explore = { runs: 15 };
const STORY = 'The hub has no lights at all';
const transcript = (sent: string) =>
  ({
    save: 'state.turns = [...(state.turns ?? []), args.value];',
    send: `{ text: ${sent} }`,
    value: STORY,
    question: { fact: 'turns.0' },
    handoff: { maxBytes: 4096 },
    explore: { runs: 3 },
  }) satisfies Sketch;
const endsKept = transcript("[state.turns?.[0], ...(state.turns ?? []).slice(1).slice(-5)].join(' ')");

pairs(
  {
    'a long text is cut': {
      value: STORY,
      broken: '{ v: 1, city: state.city?.slice(0, 80) }',
      finds: PARTIAL,
      sound: '{ subject: state.city?.slice(0, 80), city: state.city?.slice(0, 5000), v: 1 }',
    },
    'JSON is put together by hand': {
      value: STORY,
      broken: '`{"city": "${state.city ?? ""}"}`',
      finds: WRONG,
      sound: 'JSON.stringify({ city: state.city ?? "" })',
    },
    'a text goes in a header': {
      ...overHttp,
      value: STORY,
      broken: { transfer: `new Headers({ note: state.city ?? '' }); return { ok: (${post()}).ok };` },
      finds: ['fact-lost save(value)'],
      sound: { transfer: `new Headers({ note: encodeURIComponent(state.city) }); return { ok: (${post()}).ok };` },
    },
    'hundredths lose their leading zero': {
      top: tool('pay', 'state.city = args.cents;'),
      steps: [{ tool: 'pay', args: { cents: 1840 } }, 'transfer'],
      broken: '{ v: 1, sum: state.city && `$${Math.floor(state.city / 100)}.${state.city % 100}` }',
      finds: WRONG,
      sound: '{ v: 1, sum: state.city && `$${(state.city / 100).toFixed(2)}` }',
    },
    'a long transcript is too large': {
      broken: transcript("state.turns?.join(' ') ?? ''"),
      finds: ['package-too-large'],
      sound: endsKept,
    },
    'a long transcript pushes the first answer out': {
      broken: transcript("state.turns?.slice(-5).join(' ') ?? ''"),
      finds: ['fact-lost turns.0'],
      sound: endsKept,
    },
  },
  { explore },
);

test('the replay of a long conversation is the shortest that fails, and fails as a journey', async () => {
  const agent = transcript("state.turns?.slice(-5).join(' ') ?? ''");
  const { replay } = (await checkSketch(agent)).findings.find(({ rule }) => rule === 'fact-lost')!;
  expect(replay).toEqual([save(STORY), { ...save(expect.any(String)), times: 5 }, 'transfer']);
  expect(await findings({ ...agent, journeys: { replay: replay! }, explore: { runs: 0 } })).toEqual([
    'fact-lost turns.0',
  ]);
});

test('a journey that is written out reads back as the same steps', () => {
  const call = fc.constantFrom<string | { tool: string; args: { n: number } }>('a', 'b', { tool: 'a', args: { n: 1 } });
  const step = fc.oneof(
    call,
    fc.record({ customer: fc.constant('Hello'), times: fc.integer({ min: 1, max: 6 }) }),
    fc.record({ together: fc.array(call, { minLength: 2, maxLength: 5 }) }),
  );
  const journey = fc.tuple(
    fc.array(step),
    fc.option(fc.array(call, { minLength: 1 })),
    fc.array(step, { minLength: 1 }),
  );
  fc.assert(
    fc.property(journey, ([before, otherCustomer, after]) => {
      const read = readSteps([...before, ...(otherCustomer ? [{ otherCustomer }] : []), ...after]);
      expect(readSteps(writeSteps({ start: {}, backend: {}, ...read }))).toEqual(read);
    }),
    { seed: 1 },
  );
});
