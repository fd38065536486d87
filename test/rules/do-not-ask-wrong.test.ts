import { describe, expect, test } from 'vitest';
import { checkSketch, findings, messages, pairs, save, type Sketch } from '../probe/cases.js';
import { listed } from '../support/agent.js';

const RULE = 'do-not-ask-wrong';
const finds = [`${RULE} city`];
const journeys = { full: [save('Lisbon'), 'transfer'], bare: ['transfer'] };
const renderer = { module: '../agent/tools.ts', export: 'screen' };
const RIGHT = "sent.city ? 'city' : '-'";

const drawn = (screen: string, doNotAsk?: string): Sketch => ({
  top: `export const screen = (sent) => ${screen};`,
  handoff: { screen: renderer, doNotAsk },
});
const textOf = (list: string, heading: string) => `\`City: \${sent.city}\\n${heading}: \${${list}}\``;
const listing = (list: string) => drawn(textOf(list, 'Known'), 'Known');
const unnamed = (list: string) => drawn(textOf(list, 'Do not ask'));
const returned = (list: string): Sketch => ({
  handoff: { screen: { result: 'view' }, doNotAsk: 'known' },
  transfer: `return { package: { city: state.city }, view: { city: state.city, known: ${list} } };`,
});
const onlyFull = { journeys: { full: journeys.full } };
const explored = { ...onlyFull, explore: { runs: 30 } };

async function levels(sketch: Sketch) {
  const { errors, findings: all } = await checkSketch({ journeys, ...sketch });
  return [...errors, ...all.map(({ severity, rule }) => `${severity} ${rule}`)];
}

pairs(
  {
    'an open question that is listed': { broken: listing("'city'"), finds, sound: listing(RIGHT) },
    'an answered question that is left out': { broken: listing("'-'"), finds, sound: listing(RIGHT) },
    'a lost question that is listed': {
      send: '{ v: 1 }',
      ...onlyFull,
      broken: listing("'Which city?'"),
      finds: ['fact-lost city', ...finds],
      sound: listing(RIGHT),
      remains: ['fact-lost city'],
    },
    'a question that the desk must always ask': {
      question: { alwaysAsk: true },
      broken: listing(RIGHT),
      finds,
      sound: listing("'-'"),
    },
    'an entry that listedAs names': {
      ...listing("sent.city ? 'destination' : '-'"),
      broken: {},
      finds,
      sound: { question: { listedAs: 'destination' } },
    },
    'a section that is left out is an empty list': {
      broken: drawn("sent.city ?? 'Known: none'", 'Known'),
      finds,
      sound: drawn("sent.city ? sent.city + '\\nKnown: city' : 'Nothing yet'", 'Known'),
    },
    'a structured screen': {
      broken: drawn("({ city: sent.city, desk: { skip: ['city'] } })", 'desk.skip'),
      finds,
      sound: drawn("({ city: sent.city, desk: { skip: sent.city ? ['city'] : [] } })", 'desk.skip'),
    },
    'a list in the package, with no screen': {
      handoff: { doNotAsk: 'skip' },
      broken: '{ city: state.city, skip: [] }',
      finds,
      sound: "{ city: state.city, skip: state.city ? ['city'] : [] }",
    },
    'on a generated path only': { ...explored, broken: listing("'city'"), finds, sound: listing(RIGHT) },
    'on a generated path only, in a returned screen': {
      ...explored,
      broken: returned("['city']"),
      finds,
      sound: returned("state.city ? ['city'] : []"),
    },
    'a renderer that throws on a generated path leaves its list unchecked': {
      ...explored,
      broken: listing("sent.city.length > 0 ? 'city' : '-'"),
      finds: ['screen-not-derived'],
      sound: listing(RIGHT),
    },
  },
  { journeys },
);

test('says what the desk is told to skip', async () => {
  expect(await messages(RULE, { ...listing("'city'"), journeys })).toMatchInlineSnapshot(`
    "error specs/desk.contract.ts
    The desk is told not to ask "Which city?", which the package does not answer, so the customer's case goes on without the answer.
    list       Known
    it names   city
    renderer   ../agent/tools.ts
    Compute the list from the package that is sent."
  `);
});

test('says what is asked for nothing', async () => {
  expect(await messages(RULE, returned('[]'))).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The do-not-ask list leaves out "Which city?", which the package answers, so the customer will be asked again for nothing.
    list       known
    it names   no question
    screen     transfer().view
    Compute the list from the package that is sent. If it names the question another way, add that to the question's listedAs."
  `);
});

test('an omission beside an entry that names no question is a warning', async () => {
  expect(await levels(listing("sent.city ? 'destination' : '-'"))).toEqual([`warning ${RULE}`]);
  expect(await levels(listing("'city, destination'"))).toEqual([`error ${RULE}`]);
});

test('a heading that no journey shows stops the check', async () => {
  const report = await checkSketch(drawn(textOf(RIGHT, 'Known'), 'Settled'));
  expect(report.status).toBe('incomplete');
  expect(listed(report)).toMatchInlineSnapshot(`
    [
      "contract-invalid: specs/desk.contract.ts: handoff.doNotAsk: no journey's screen has a heading or field "Settled", so the list was not checked. Correct it, or add a journey that shows the list.",
    ]
  `);
});

describe('a list that the contract does not name', () => {
  test('is found by its heading, for a warning', async () => {
    expect(await messages(RULE, { ...unnamed("'city'"), journeys })).toMatchInlineSnapshot(`
      "warning specs/desk.contract.ts
      The desk is told not to ask "Which city?", which the package does not answer, so the customer's case goes on without the answer.
      list       Do not ask, a guess. To hold every conversation to it, add doNotAsk: "Do not ask" to handoff
      it names   city
      renderer   ../agent/tools.ts
      Compute the list from the package that is sent."
    `);
    expect(await levels(unnamed(RIGHT))).toEqual([]);
  });

  test('is found by its field', async () => {
    expect(await levels(drawn("({ city: sent.city, doNotAsk: ['city'] })"))).toEqual([`warning ${RULE}`]);
  });

  test('is not an instruction that names no question', async () => {
    expect(await findings({ ...unnamed("'the PIN'"), journeys })).toEqual([]);
  });
});
